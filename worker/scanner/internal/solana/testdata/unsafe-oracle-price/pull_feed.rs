use anchor_lang::prelude::*;

pub fn poll(ctx: Context<Poll>) -> Result<()> {
    let feed = PullFeedAccountData::parse(ctx.accounts.feed.data.borrow())?;
    ctx.accounts.pool.price = feed.value().unwrap(); // want `any age`
    Ok(())
}

pub fn poll_soundly(ctx: Context<Poll>) -> Result<()> {
    let feed = PullFeedAccountData::parse(ctx.accounts.feed.data.borrow())?;
    ctx.accounts.pool.price = feed.get_value(&Clock::get()?, 30, 3, true)?;
    Ok(())
}

#[derive(Accounts)]
pub struct Poll<'info> {
    #[account(mut, has_one = feed)]
    pub pool: Account<'info, Pool>,
    pub feed: UncheckedAccount<'info>,
}
