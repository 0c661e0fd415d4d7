atlasQuestion:LoanQuestion[asked -> "My daughter is nine. Could she take the big atlas home?"].
novelQuestion:LoanQuestion[asked -> "Can my son borrow a novel on his own card?"].
pianoQuestion:LoanQuestion[asked -> "May I borrow your piano?"].
