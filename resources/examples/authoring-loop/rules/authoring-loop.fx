world open.

// Critique and Repair: find the sentence that states the rule.

sentenceFinder[text -> "Copy the one sentence that states a rule, letter for letter. Reply with JSON that has the key sentence."].

memoJob:rp#Job[rp#input -> ?Memo; rp#prompt -> sentenceFinder; rp#repairPrompt -> sentenceFinder]
    <- memo[wording -> ?Memo].

memoJob[rp#ok(?N) -> true]
    <- memoJob[rp#reply(?N, "sentence") -> ?Sentence; rp#input -> ?Memo]
    AND occurrences(?Memo, ?Sentence) > 0.

memoJob[rp#problem(?N) -> "the memo does not say that; copy the sentence exactly"]
    <- memoJob[rp#reply(?N, "sentence") -> ?Sentence; rp#input -> ?Memo]
    AND occurrences(?Memo, ?Sentence) = 0.

// Model as Author: turn it into a rule.

overtimeDrafter[text -> "Write the policy as one .fx rule, with the names of the vocabulary. Reply with JSON that has the key rule."].
overtimeMender[text -> "Your last rule had a problem. Mend it as the problem says. Reply with JSON that has the key rule."].

overtime:author#Policy[author#text -> ?Sentence; author#maxAttempts -> 3;
    author#draftPrompt -> overtimeDrafter; author#repairPrompt -> overtimeMender;
    author#vocabulary -> "Week has hours (a number). Fill in: ?W:NeedsConsent <- ?W:Week[slot -> ?Value] AND condition."]
    <- memoJob[rp#done -> ?N; rp#reply(?N, "sentence") -> ?Sentence].

?- overtime[author#failed(?Attempt) -> ?Feedback].
?- overtime[author#adoptable -> ?Rule].
