use anchor_lang::prelude::*;

pub fn age_alone(ctx: Context<Mark>) -> Result<()> {
    let data = ctx.accounts.feed.try_borrow_data()?;
    let quote = load_price_account(&data).unwrap();
    require!(Clock::get()?.slot - quote.valid_slot < 25, Stale);
    ctx.accounts.market.mark = quote.agg.price; // want medium `neither its status`
    Ok(())
}

pub fn with_status(ctx: Context<Mark>) -> Result<()> {
    let data = ctx.accounts.feed.try_borrow_data()?;
    let quote = load_price_account(&data).unwrap();
    require!(Clock::get()?.slot - quote.valid_slot < 25, Stale);
    require!(quote.agg.status == PriceStatus::Trading, Halted);
    ctx.accounts.market.mark = quote.agg.price; // want low `confidence`
    Ok(())
}

pub fn with_confidence(ctx: Context<Mark>) -> Result<()> {
    let data = ctx.accounts.feed.try_borrow_data()?;
    let quote = load_price_account(&data).unwrap();
    require!(Clock::get()?.slot - quote.valid_slot < 25, Stale);
    ctx.accounts.market.mark = quote.agg.price;
    require!(quote.agg.conf < MAX_SPREAD, Uncertain);
    Ok(())
}

#[derive(Accounts)]
pub struct Mark<'info> {
    #[account(mut, has_one = feed)]
    market: Account<'info, Market>,
    feed: AccountInfo<'info>,
}
