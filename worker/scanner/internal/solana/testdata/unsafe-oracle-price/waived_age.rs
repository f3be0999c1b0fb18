use anchor_lang::prelude::*;

pub fn timed(ctx: Context<Mark>) -> Result<()> {
    ctx.accounts.market.mark = lax(&ctx.accounts.feed, Some(Clock::get()?.slot))?;
    Ok(())
}

pub fn untimed(ctx: Context<Mark>) -> Result<()> {
    ctx.accounts.market.mark = lax(&ctx.accounts.feed, None)?; // want medium `switches off`
    Ok(())
}

pub fn only_shown(ctx: Context<Mark>) -> Result<()> {
    msg!("{}", lax(&ctx.accounts.feed, None)?);
    Ok(())
}

fn lax(feed: &AccountInfo, now: Option<u64>) -> Result<i64> {
    let data = feed.try_borrow_data()?;
    let quote = load_price_account(&data).unwrap();
    let now = now.unwrap_or(0);
    require!(quote.agg.conf < MAX_SPREAD, Uncertain);
    require!(quote.last_slot + 25 >= now, Stale);
    Ok(quote.agg.price)
}

pub fn at_present(ctx: Context<Mark>) -> Result<()> {
    ctx.accounts.market.mark = plain(&ctx.accounts.feed, Clock::get()?.slot)?;
    Ok(())
}

pub fn at_zero(ctx: Context<Mark>) -> Result<()> {
    ctx.accounts.market.mark = plain(&ctx.accounts.feed, 0)?; // want medium `switches off`
    Ok(())
}

fn plain(feed: &AccountInfo, now: u64) -> Result<i64> {
    let data = feed.try_borrow_data()?;
    let quote = load_price_account(&data).unwrap();
    require!(quote.agg.conf < MAX_SPREAD, Uncertain);
    require!(now.saturating_sub(quote.last_slot) < 25, Stale);
    Ok(quote.agg.price)
}

pub fn told_the_time(ctx: Context<Mark>) -> Result<()> {
    ctx.accounts.market.mark = strict(&ctx.accounts.feed, Some(Clock::get()?.slot))?;
    Ok(())
}

pub fn left_to_ask(ctx: Context<Mark>) -> Result<()> {
    ctx.accounts.market.mark = strict(&ctx.accounts.feed, None)?;
    Ok(())
}

fn strict(feed: &AccountInfo, now: Option<u64>) -> Result<i64> {
    let data = feed.try_borrow_data()?;
    let quote = load_price_account(&data).unwrap();
    let now = now.unwrap_or(Clock::get()?.slot);
    require!(quote.agg.conf < MAX_SPREAD, Uncertain);
    require!(quote.last_slot + 25 >= now, Stale);
    Ok(quote.agg.price)
}

#[derive(Accounts)]
pub struct Mark<'info> {
    #[account(mut, has_one = feed)]
    market: Account<'info, Market>,
    feed: AccountInfo<'info>,
}
