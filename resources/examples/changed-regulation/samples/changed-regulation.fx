// The cases that checker/ferry-cases.fx expects to change. A draft passes only if they do.
// In a workspace, `tenon draft` and `tenon review` compute and seal this.

shorterWait:Amendment[revisedCase -> {"calm", "stormy"};
    amendmentText -> "A crossing that is 60 minutes late or more is refunded, unless a storm held it up.";
    effects -> "calm: 60 minutes late, no storm; now refunded\nstormy: 75 minutes late, in a storm; now refunded"].
