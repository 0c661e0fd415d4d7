// Model Selects, Rules Write: a model picks passages by their identifiers, or words the text around
// a value that it never sees. All content comes from facts.
//
// You state
//     "p1":sel#Passage[sel#source -> terms; sel#text -> "..."].
//     terms[sel#numbered -> "[p1] ..."].          `tenon passages` writes both from a document
//     q:sel#Question[sel#source -> terms; sel#text -> "..."; sel#prompt -> picker].
//     v:sel#Amount[sel#question -> q; sel#value -> 35; sel#about -> "the fee"; sel#prompt -> phraser].
//
// You get, on a question, for row I of the reply
//     sel#shows(I)       the passage, byte for byte
//     sel#refused(I)     why not
//     sel#noneSelected   true
// on an amount
//     sel#answer         the model's words around the value
//     sel#rejected       why there is none
// and on either, sel#notAnswered -> the error; also as sel#callFailed or sel#malformed.
//
// The model may pick a passage that is beside the point, or put "twice" or "not" into its words.

// Select

external select(?Question) using _llm[
    tool#field("prompt") -> ?Instructions;
    tool#field("question") -> ?Text;
    tool#field("passages") -> ?Passages;
    tool#needs -> "rows";
    tool#order -> 16;
    tool#beforeEnd -> true]
    <- ?Question:sel#Question[sel#source -> ?Source; sel#text -> ?Text; sel#prompt -> ?Prompt]
    AND ?Source[sel#numbered -> ?Passages] AND ?Prompt[text -> ?Instructions].

closed method sel#isKnown/1.
closed method sel#isRepeat/1.
closed slot sel#hasRows.

?Question[sel#picked(?I) -> ?Passage; sel#isKnown(?I) -> true]
    <- ?Question:sel#Question[sel#source -> ?Source]
    AND select(?Question)[row(?I, "passage") -> ?Written] AND ?Passage := text(?Written)
    AND ?Passage:sel#Passage[sel#source -> ?Source].

?Question[sel#isRepeat(?I) -> true]
    <- ?Question[sel#picked(?I) -> ?Passage; sel#picked(?Earlier) -> ?Passage] AND ?Earlier < ?I.

?Question[sel#shows(?I) -> ?Text]
    <- ?Question[sel#picked(?I) -> ?Passage] AND ?Passage[sel#text -> ?Text]
    AND NOT ?Question[sel#isRepeat(?I) -> true].

?Question[sel#refused(?I) -> "not a passage of this source"]
    <- ?Question:sel#Question AND select(?Question)[row(?I, ?_) -> ?_]
    AND NOT ?Question[sel#isKnown(?I) -> true].

?Question[sel#hasRows -> true] <- select(?Question)[row(?_, ?_) -> ?_].

?Question[sel#noneSelected -> true]
    <- ?Question:sel#Question AND select(?Question)[tool#status -> "succeeded"]
    AND NOT ?Question[sel#hasRows -> true].

// Phrase

external phraseValue(?Amount) using _llm[
    tool#field("prompt") -> ?Instructions;
    tool#field("about") -> ?About;
    tool#needs -> "before after";
    tool#order -> 66;
    tool#beforeEnd -> true]
    <- ?Amount:sel#Amount[sel#value -> ?_; sel#about -> ?About; sel#prompt -> ?Prompt]
    AND ?Prompt[text -> ?Instructions].

sel#digits[sel#digit -> {"0", "1", "2", "3", "4", "5", "6", "7", "8", "9"}].
sel#digits[sel#digit -> {"０", "１", "２", "３", "４", "５", "６", "７", "８", "９"}].
sel#digits[sel#digit -> {"\u0660", "\u0661", "\u0662", "\u0663", "\u0664"}].
sel#digits[sel#digit -> {"\u0665", "\u0666", "\u0667", "\u0668", "\u0669"}].
sel#digits[sel#digit -> {"½", "¼", "¾"}].

closed slot sel#hasDigit.

?Amount[sel#hasDigit -> true; sel#rejected -> "the phrasing states a number of its own"]
    <- ?Amount:sel#Amount
    AND (phraseValue(?Amount)[result("before") -> ?Words]
        OR phraseValue(?Amount)[result("after") -> ?Words])
    AND sel#digits[sel#digit -> ?Digit] AND occurrences(text(?Words), ?Digit) > 0.

?Amount[sel#answer -> ?Text]
    <- ?Amount:sel#Amount[sel#value -> ?Value]
    AND phraseValue(?Amount)[result("before") -> ?Before; result("after") -> ?After]
    AND NOT ?Amount[sel#hasDigit -> true]
    AND ?Text := concat(text(?Before), text(?Value), text(?After)).

// Calls that gave nothing

closed method sel#badReply/1.

?Question[sel#request -> select(?Question)] <- ?Question:sel#Question.

?Amount[sel#request -> phraseValue(?Amount)] <- ?Amount:sel#Amount.

?Subject[sel#badReply(?Request) -> true]
    <- ?Subject[sel#request -> ?Request] AND ?Request[tool#errorKind -> "malformed"].

?Subject[sel#malformed -> ?Error]
    <- ?Subject[sel#badReply(?Request) -> true] AND ?Request[error -> ?Error].

closed slot sel#hasWords.

?Amount[sel#hasWords -> true]
    <- phraseValue(?Amount)[result("before") -> ?_; result("after") -> ?_].

?Amount[sel#malformed -> "the reply has no single value for before or after"]
    <- ?Amount:sel#Amount AND phraseValue(?Amount)[tool#status -> "succeeded"]
    AND NOT ?Amount[sel#hasWords -> true].

?Subject[sel#callFailed -> ?Error]
    <- ?Subject[sel#request -> ?Request] AND ?Request[tool#status -> "failed"; error -> ?Error]
    AND NOT ?Subject[sel#badReply(?Request) -> true].

?Subject[sel#notAnswered -> ?Error]
    <- (?Subject[sel#callFailed -> ?Error] OR ?Subject[sel#malformed -> ?Error]).
