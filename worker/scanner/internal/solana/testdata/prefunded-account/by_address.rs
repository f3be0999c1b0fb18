use solana_program::*;

pub fn open(program_id: &Pubkey, accounts: &[AccountInfo]) -> ProgramResult {
    let [payer, page] = accounts else { return Err(NotEnoughAccountKeys) };
    let (address, bump) = Pubkey::find_program_address(&[payer.key.as_ref()], program_id);
    if address != *page.key {
        return Err(InvalidSeeds);
    }
    let call = system_instruction::create_account(payer.key, &address, RENT, 64, program_id);
    invoke_signed(&call, accounts, &[&[payer.key.as_ref(), &[bump]]]) // want medium `makes .page.`
}
