world open.
critic[text -> "Criticise."].
?C:cr#Change[cr#rationale -> "why"; cr#review -> "lines"; cr#prompt -> critic] <- ?C:Sealed.
?C:Sealed[cr#reviewed -> true; cr#changed -> "c1"] <- ?C:Checked.
?C:Checked <- ?C:Remarked.
critique(?C)[tool#status -> "succeeded"; row(1, "case") -> "c1"; row(1, "quoteFound") -> true]
    <- ?C:Remarked.
word(?C, ?By, ?Seq):cr#Disposition[cr#change -> ?C; cr#critique -> 1; cr#row -> 1; cr#as -> ?As;
    cr#by -> ?By; cr#reason -> "because"; cr#seq -> ?Seq]
    <- ?C[says(?By, ?Seq) -> ?As].

quiet:Checked.
critique(quiet)[tool#status -> "succeeded"; row(1, "case") -> "c1"; row(1, "quoteFound") -> false;
    row(2, "case") -> "c9"; row(2, "quoteFound") -> true].
expect true: quiet[cr#approved -> true; cr#dropped(1) -> ?_; cr#dropped(2) -> ?_].

open:Remarked.
expect true: open[cr#remark(1) -> "c1"; cr#hasOpen -> true; cr#blocker -> "a remark is open"].

old:Remarked[cr#disposed(1) -> true].
dismissed:Remarked[says(first, 1) -> dismissed].
relented:Remarked[says(first, 1) -> upheld; says(first, 2) -> accepted].
expect true: old[cr#approved -> true] AND dismissed[cr#approved -> true; cr#disposed(1) -> true].
expect true: relented[cr#approved -> true].

split:Remarked[says(first, 1) -> upheld; says(second, 2) -> dismissed].
elsewhere:Remarked[cr#disposed(2) -> true].
unreasoned:Remarked.
blank:cr#Disposition[cr#change -> unreasoned; cr#critique -> 1; cr#row -> 1; cr#as -> dismissed;
    cr#by -> first; cr#reason -> " "; cr#seq -> 1].
expect true: split[cr#hasOpen -> true] AND elsewhere[cr#hasOpen -> true].
expect true: unreasoned[cr#hasOpen -> true].

early:Sealed.
expect true: early[cr#blocker -> {"there is no critique yet", "the checks have not passed"}].
expect true: early[cr#casesMissIt -> true].

odd:Checked[cr#disposed(1) -> true].
critique(odd)[tool#status -> "failed"; tool#errorKind -> "malformed"; error -> "no rows"].
expect true: odd[cr#blocked -> "no rows"; cr#malformed -> "no rows"].

retried:Checked[cr#rerun -> 2].
critique(retried)[tool#status -> "failed"; tool#errorKind -> "http"; error -> "500"].
critique(retried, 2)[tool#status -> "succeeded"].
expect true: retried[cr#approved -> true] AND critique(retried, 2)[tool#requested -> true].
expect unknown: retried[cr#blocked -> ?_].

rerun:Remarked[cr#rerun -> 2; says(first, 1) -> dismissed].
critique(rerun, 2)[tool#status -> "succeeded"; row(1, "case") -> "c1";
    row(1, "quoteFound") -> true].
expect true: rerun[cr#open(2, 1) -> true; cr#cleared(1, 1) -> true].

flagged:Checked[cr#withoutModel -> true; cr#finding(n1) -> "Too generous"].
modelless:Checked[cr#withoutModel -> true].
expect true: flagged[cr#open(0, n1) -> true] AND modelless[cr#approved -> true].
expect unknown: critique(modelless)[tool#requested -> true].

expect unknown: ?C[cr#blocker -> ?_; cr#approved -> true].

quiet[cr#author -> "first"; cr#signedBy -> "second"].
old[cr#author -> "first"; cr#signedBy -> "first"].
dismissed[cr#author -> "first"; cr#signedBy -> "first"; cr#onePerson -> true].
open[cr#signedBy -> "second"].
expect true: quiet[cr#adoptable -> true] AND dismissed[cr#adoptable -> true].
expect unknown: (old[cr#adoptable -> true] OR open[cr#adoptable -> true]).

// An obstacle, such as an edit since the seal, shuts a gate that would be open.
edited:cr#Change[cr#reviewed -> true; cr#withoutModel -> true; cr#obstacle -> "edited"].
expect true: edited[cr#blocker -> "edited"].
expect unknown: edited[cr#approved -> true].

// An author who asks to sign is told why not, unless they work alone.
own:cr#Change[cr#reviewed -> true; cr#withoutModel -> true; cr#author -> "a"; cr#asksToSign -> "a"].
expect true: own[cr#blocker -> "an author cannot approve their own change"].
soloist:cr#Change[cr#reviewed -> true; cr#withoutModel -> true; cr#onePerson -> true].
soloist[cr#author -> "a"; cr#asksToSign -> "a"].
expect true: soloist[cr#approved -> true].
