// Fail-Safe Union: several sources judge a case, rules and models alike. The strictest verdict
// wins, and a source that says nothing counts as cautious.
//
// You state
//     "release":fs#Verdict[fs#rank -> 1]. "hold":fs#Verdict[fs#rank -> 2].   higher is safer
//     fs#policy[fs#cautious -> "hold"].
//     limits:fs#RuleSource.   reader:fs#ModelSource[fs#prompt -> screener].
//     c:fs#Case[fs#text -> "..."].
// and rules for fs#says(S) on a case. With fs#policy[fs#mode -> "floor"], a model that cannot be
// reached is left out rather than counted as cautious.
//
// You get, on the case, for the source S
//     fs#verdict(S)      what S counts as
//     fs#defaulted(S)    why that is the cautious verdict
//     fs#outcome         the strictest of them
//     fs#decidedBy       each source of that rank
//     fs#absent          each model that was left out
//     fs#misconfigured   why there is no outcome; also on fs#policy
//     fs#callFailed, fs#malformed   the error
//
// False alarms add up. Do not use this where the strict outcome can itself do harm.

// Collect

external screen(?Case, ?Source) using _llm[
    tool#field("prompt") -> ?Instructions;
    tool#field("text") -> ?Text;
    tool#needs -> "verdict";
    tool#order -> 18;
    tool#beforeEnd -> true]
    <- ?Case:fs#Case[fs#text -> ?Text] AND ?Source:fs#ModelSource[fs#prompt -> ?Prompt]
    AND ?Prompt[text -> ?Instructions].

screen(?Case, ?Source)[tool#profile -> ?Profile]
    <- ?Case:fs#Case AND ?Source:fs#ModelSource[fs#profile -> ?Profile].

closed slot fs#isRanked.
closed method fs#hasWord/1.
closed method fs#hasReceipt/1.
closed method fs#verdict/1.
closed slot fs#absent.

?Verdict[fs#isRanked -> true] <- ?Verdict:fs#Verdict[fs#rank -> ?_].

?Case[fs#word(?Source) -> ?Word; fs#hasWord(?Source) -> true]
    <- ?Case:fs#Case
    AND ((?Source:fs#RuleSource AND ?Case[fs#says(?Source) -> ?Said])
        OR (?Source:fs#ModelSource AND screen(?Case, ?Source)[result("verdict") -> ?Said]))
    AND ?Word := text(?Said).

?Case[fs#verdict(?Source) -> ?Word]
    <- ?Case[fs#word(?Source) -> ?Word] AND ?Word[fs#isRanked -> true].

// Default

?Case[fs#hasReceipt(?Source) -> true] <- screen(?Case, ?Source)[tool#status -> ?_].

?Case[fs#defaulted(?Source) -> "its word is not one of the verdicts"]
    <- ?Case[fs#word(?Source) -> ?Word] AND NOT ?Word[fs#isRanked -> true].

?Case[fs#defaulted(?Source) -> "its rules say nothing"]
    <- ?Case:fs#Case AND ?Source:fs#RuleSource AND NOT ?Case[fs#hasWord(?Source) -> true].

?Case[fs#defaulted(?Source) -> "the model has not answered yet"]
    <- ?Case:fs#Case AND ?Source:fs#ModelSource AND NOT ?Case[fs#hasReceipt(?Source) -> true].

?Case[fs#defaulted(?Source) -> "the model's reply has no verdict"]
    <- ?Case:fs#Case AND ?Source:fs#ModelSource
    AND (?Case[fs#badReply(?Source) -> true] OR screen(?Case, ?Source)[tool#status -> "succeeded"])
    AND NOT ?Case[fs#hasWord(?Source) -> true].

?Case[fs#absent -> ?Source] <- ?Case[fs#unreached -> ?Source] AND fs#policy[fs#mode -> "floor"].

?Case[fs#defaulted(?Source) -> "the model call failed"]
    <- ?Case[fs#unreached -> ?Source] AND NOT ?Case[fs#absent -> ?Source].

?Case[fs#verdict(?Source) -> ?Cautious]
    <- ?Case[fs#defaulted(?Source) -> ?_] AND fs#policy[fs#cautious -> ?Cautious].

// Take the highest rank

closed method fs#isOutranked/1.
closed slot fs#hasVerdict.
closed slot fs#isBroken.
closed slot fs#hasCautious.

?Case[fs#isOutranked(?Verdict) -> true]
    <- ?Case[fs#verdict(?_) -> ?Verdict; fs#verdict(?_) -> ?Other]
    AND ?Verdict[fs#rank -> ?Rank] AND ?Other[fs#rank -> ?Higher] AND ?Higher > ?Rank.

?Case[fs#outcome -> ?Verdict; fs#decidedBy -> ?Source]
    <- ?Case[fs#verdict(?Source) -> ?Verdict] AND NOT ?Case[fs#isOutranked(?Verdict) -> true]
    AND NOT fs#policy[fs#isBroken -> true].

?Case[fs#hasVerdict -> true] <- ?Case[fs#verdict(?_) -> ?_].

// The cautious verdict would not do here: the first source that is added could loosen it.
?Case[fs#misconfigured -> "no source gives a verdict; add a rule source"]
    <- ?Case:fs#Case AND NOT ?Case[fs#hasVerdict -> true] AND NOT fs#policy[fs#isBroken -> true].

// An order that cannot be used

fs#policy[fs#hasCautious -> true]
    <- fs#policy[fs#cautious -> ?Verdict] AND ?Verdict[fs#isRanked -> true].

fs#policy[fs#flaw -> "no ranked verdict is named as the cautious one"]
    <- ?_:fs#Case AND NOT fs#policy[fs#hasCautious -> true].

fs#policy[fs#flaw -> "two verdicts have the same rank"]
    <- ?One:fs#Verdict[fs#rank -> ?Rank] AND ?Other:fs#Verdict[fs#rank -> ?Same]
    AND ?One != ?Other AND ?Rank = ?Same.

fs#policy[fs#flaw -> "a verdict has two ranks"]
    <- ?_:fs#Verdict[fs#rank -> ?Rank; fs#rank -> ?Other] AND ?Rank != ?Other.

fs#policy[fs#flaw -> "some ranks are strings and some are not"]
    <- ?_:fs#Verdict[fs#rank -> ?Rank] AND ?_:fs#Verdict[fs#rank -> ?Other]
    AND text(?Rank) = ?Rank AND text(?Other) != ?Other.

fs#policy[fs#isBroken -> true; fs#misconfigured -> ?Why] <- fs#policy[fs#flaw -> ?Why].

?Case[fs#misconfigured -> ?Why] <- ?Case:fs#Case AND fs#policy[fs#flaw -> ?Why].

// Calls that gave nothing

closed method fs#badReply/1.

?Case[fs#badReply(?Source) -> true]
    <- ?Case:fs#Case AND screen(?Case, ?Source)[tool#errorKind -> "malformed"].

?Case[fs#malformed -> ?Error]
    <- ?Case[fs#badReply(?Source) -> true] AND screen(?Case, ?Source)[error -> ?Error].

?Case[fs#malformed -> "the reply has no single value for verdict"]
    <- ?Case:fs#Case AND ?Source:fs#ModelSource
    AND screen(?Case, ?Source)[tool#status -> "succeeded"]
    AND NOT ?Case[fs#hasWord(?Source) -> true].

?Case[fs#unreached -> ?Source]
    <- ?Case:fs#Case AND ?Source:fs#ModelSource AND screen(?Case, ?Source)[tool#status -> "failed"]
    AND NOT ?Case[fs#badReply(?Source) -> true].

?Case[fs#callFailed -> ?Error]
    <- ?Case[fs#unreached -> ?Source] AND screen(?Case, ?Source)[error -> ?Error].
