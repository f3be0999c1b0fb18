module post::letters;

public struct Letter { answer: u64, stage: u8, nested: bool }

public fun answer(letter: &mut Letter, answer: u64) {
    assert!(letter.stage == 0);
    letter.answer = answer;
    letter.stage = 1;
}

public fun answer_and_end(mut letter: Letter, answer: u64): u64 {
    letter.answer(answer);
    assert!(!letter.nested);
    let Letter { answer, .. } = letter;
    answer
}

public fun nest(letter: &mut Letter) { letter.nested = true }
