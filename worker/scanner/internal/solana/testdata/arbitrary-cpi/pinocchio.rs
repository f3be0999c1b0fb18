use pinocchio::{account_info::AccountInfo, cpi::invoke, instruction::Instruction};

pub fn relay(accounts: &[AccountInfo], data: &[u8]) -> ProgramResult {
    let [user, target] = accounts else { return Err(Missing) };
    let metas = [AccountMeta::writable_signer(user.key())];
    invoke::<1>(&Instruction { program_id: target.key(), accounts: &metas, data }, &[user]) // want medium `target`
}

pub fn pay(accounts: &[AccountInfo]) -> ProgramResult {
    let [from, to, authority, _token_program] = accounts else { return Err(Missing) };
    pinocchio_token::instructions::Transfer { from, to, authority, amount: 1 }.invoke()
}
