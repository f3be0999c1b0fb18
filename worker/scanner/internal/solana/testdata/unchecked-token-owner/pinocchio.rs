use pinocchio_token::{instructions::Transfer, state::TokenAccount};

pub fn take(accounts: &[AccountInfo], data: &[u8]) -> ProgramResult {
    let [taker, deal_info, source, proceeds, vault, target] = accounts else { return Err(NotEnoughAccountKeys) };
    let deal = Deal::try_from_slice(&deal_info.try_borrow_data()?)?;
    if TokenAccount::from_account_info(proceeds)?.mint() != &deal.currency {
        return Err(InvalidArgument);
    }
    Transfer { from: source, to: proceeds, authority: taker, amount: deal.price }.invoke()?; // want `can pay themselves`
    Transfer { from: vault, to: target, authority: deal_info, amount: 1 }.invoke_signed(&[seeds!(b"deal", &deal.bump)])
}
