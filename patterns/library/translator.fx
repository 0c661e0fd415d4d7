// Model as Translator: a model turns a question into the fields of a call, rules check the fields
// and decide, and a model puts the decision into words that must state it.
//
// You state
//     q:tr#Question[tr#text -> "..."; tr#prompt -> translator].
//     "zone"[tr#allows -> {"north", "south"}].           one line for each field
//     tr#phrasing[tr#prompt -> phraser; tr#word -> {"allowed", "not allowed"}].
// and rules for tr#decision that read only tr#valid(F).
//
// You get, on the question, for the field name F
//     tr#field(F)       what the model understood
//     tr#valid(F)       the same, if it is in the field's list
//     tr#bad(F)         the same, if it is not; then also tr#hasBad, and tr#refused -> F
//     tr#missing        a field that the model left out
//     tr#runs           true if every field is valid; for display only
//     tr#reply          the words for the asker
//     tr#replyRefused   why there are none
//     tr#callFailed, tr#malformed   the error
//
// The answer can be right for the wrong question, so show the asker what was understood.

// Translate

external translate(?Question) using _llm[
    tool#field("prompt") -> ?Instructions;
    tool#field("question") -> ?Text;
    tool#order -> 14;
    tool#beforeEnd -> true]
    <- ?Question:tr#Question[tr#text -> ?Text; tr#prompt -> ?Prompt]
    AND ?Prompt[text -> ?Instructions].

closed slot tr#allows.
closed slot tr#hasBad.
closed slot tr#hasGap.
closed method tr#hasField/1.

?Question[tr#field(?Field) -> ?Value; tr#hasField(?Field) -> true]
    <- ?Question:tr#Question AND ?Field[tr#allows -> ?_]
    AND translate(?Question)[result(?Field) -> ?Value].

?Question[tr#valid(?Field) -> ?Value]
    <- ?Question[tr#field(?Field) -> ?Value] AND ?Field[tr#allows -> ?Value].

?Question[tr#bad(?Field) -> ?Value; tr#refused -> ?Field; tr#hasBad -> true]
    <- ?Question[tr#field(?Field) -> ?Value] AND NOT ?Field[tr#allows -> ?Value].

?Question[tr#missing -> ?Field; tr#hasGap -> true]
    <- ?Question:tr#Question AND translate(?Question)[tool#status -> "succeeded"]
    AND ?Field[tr#allows -> ?_] AND NOT ?Question[tr#hasField(?Field) -> true].

?Question[tr#runs -> true]
    <- ?Question:tr#Question AND translate(?Question)[tool#status -> "succeeded"]
    AND NOT ?Question[tr#hasBad -> true] AND NOT ?Question[tr#hasGap -> true].

// Phrase

external phrase(?Question) using _llm[
    tool#field("prompt") -> ?Instructions;
    tool#field("decision") -> ?Word;
    tool#field("mustSay") -> ?Word;
    tool#needs -> "text";
    tool#order -> 64;
    tool#beforeEnd -> true]
    <- ?Question[tr#decisionWord -> ?Word]
    AND tr#phrasing[tr#prompt -> ?Prompt] AND ?Prompt[text -> ?Instructions].

?Question[tr#decisionWord -> ?Word]
    <- ?Question:tr#Question[tr#decision -> ?Decision] AND ?Word := text(?Decision).

closed slot tr#saysOtherwise.

?Question[tr#saysOtherwise -> true]
    <- ?Question[tr#decisionWord -> ?Word] AND phrase(?Question)[result("decision") -> ?Said]
    AND lowercase(text(?Said)) != lowercase(?Word).

// "not allowed" holds the word "allowed".
?Question[tr#saysOtherwise -> true]
    <- ?Question[tr#decisionWord -> ?Word] AND phrase(?Question)[result("text") -> ?Text]
    AND tr#phrasing[tr#word -> ?Other] AND length(text(?Other)) > length(?Word)
    AND occurrences(lowercase(text(?Text)), lowercase(text(?Other))) > 0.

?Question[tr#reply -> ?Text]
    <- ?Question[tr#decisionWord -> ?_]
    AND phrase(?Question)[result("text") -> ?Text; result("saysDecision") -> true]
    AND NOT ?Question[tr#saysOtherwise -> true].

?Question[tr#replyRefused -> "the reply does not state the decision"]
    <- ?Question[tr#decisionWord -> ?_]
    AND (phrase(?Question)[result("saysDecision") -> false] OR ?Question[tr#saysOtherwise -> true]).

// Calls that gave nothing

closed method tr#badReply/1.

?Question[tr#request -> {translate(?Question), phrase(?Question)}] <- ?Question:tr#Question.

?Question[tr#badReply(?Request) -> true]
    <- ?Question[tr#request -> ?Request] AND ?Request[tool#errorKind -> "malformed"].

?Question[tr#malformed -> ?Error]
    <- ?Question[tr#badReply(?Request) -> true] AND ?Request[error -> ?Error].

closed slot tr#hasWords.

?Question[tr#hasWords -> true] <- phrase(?Question)[result("text") -> ?_].

?Question[tr#malformed -> "the reply has no single value for text"]
    <- ?Question:tr#Question AND phrase(?Question)[tool#status -> "succeeded"]
    AND NOT ?Question[tr#hasWords -> true].

?Question[tr#callFailed -> ?Error]
    <- ?Question[tr#request -> ?Request] AND ?Request[tool#status -> "failed"; error -> ?Error]
    AND NOT ?Question[tr#badReply(?Request) -> true].
