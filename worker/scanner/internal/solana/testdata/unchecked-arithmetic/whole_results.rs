use anchor_lang::prelude::*;

pub fn borrow(ctx: Context<Borrow>, notes: u64) -> Result<()> {
    let reserve = &mut ctx.accounts.reserve;
    reserve.total_debt = reserve.total_debt + reserve.tokens_for(notes); // want `notes`
    reserve.exact_debt = reserve.exact_debt + reserve.rate * Decimal::from(notes);
    Ok(())
}

#[derive(Accounts)]
pub struct Borrow<'info> {
    #[account(mut)]
    pub reserve: Account<'info, Reserve>,
}

#[account]
pub struct Reserve {
    pub rate: Decimal,
    pub exact_debt: Decimal,
    pub total_debt: u64,
}

impl Reserve {
    fn tokens_for(&self, notes: u64) -> u64 {
        (self.rate * Decimal::from(notes)).as_u64()
    }
}
