use anchor_lang::prelude::*;

pub fn tune(ctx: Context<Tune>) -> Result<()> {
    let mut strict = Strict::try_accounts(ctx.program_id, &mut &*ctx.accounts.to_account_infos(), &[])?;
    strict.reserve.rate += strict.market.step;
    Ok(())
}

pub fn retune(ctx: Context<Retune>) -> Result<()> {
    let pair: Pair = (&*ctx.accounts).into();
    pair.reserve.rate += *pair.market.load_step()?;
    Ok(())
}

pub struct Pair<'a, 'info> {
    market: &'a LazyAccount<'info, Market>,
    reserve: &'a Account<'info, Reserve>,
}

impl<'a, 'info> From<&Retune<'info>> for Pair<'a, 'info> {
    fn from(accounts: &Retune<'info>) -> Self {
        Pair { market: &accounts.market, reserve: &accounts.reserve }
    }
}

#[derive(Accounts)]
pub struct Tune<'info> {
    pub market: Account<'info, Market>,
    #[account(mut)]
    pub reserve: Account<'info, Reserve>,
}

#[derive(Accounts)]
pub struct Strict<'info> {
    pub market: Account<'info, Market>,
    #[account(mut, has_one = market)]
    pub reserve: Account<'info, Reserve>,
}

#[derive(Accounts)]
pub struct Retune<'info> {
    pub market: LazyAccount<'info, Market>, // want `.retune. never compares .market.`
    #[account(mut)]
    pub reserve: Account<'info, Reserve>,
}

#[account]
pub struct Market {
    pub step: u64,
}

#[account]
pub struct Reserve {
    pub market: Pubkey,
    pub rate: u64,
}
