use anchor_lang::prelude::*;

pub fn age_alone(ctx: Context<Mark>) -> Result<()> {
    let data = ctx.accounts.feed.try_borrow_data()?;
    let quote: &Quote = bytemuck::from_bytes(&data);
    require!(Clock::get()?.slot - quote.valid_slot < 25, Stale);
    ctx.accounts.market.mark = quote.agg.price; // want medium `neither its status`
    Ok(())
}

pub fn with_status(ctx: Context<Mark>) -> Result<()> {
    let data = ctx.accounts.feed.try_borrow_data()?;
    let quote: &Quote = bytemuck::from_bytes(&data);
    require!(Clock::get()?.slot - quote.valid_slot < 25, Stale);
    require!(quote.agg.status == PriceStatus::Trading, Halted);
    ctx.accounts.market.mark = quote.agg.price; // want low `confidence`
    Ok(())
}

pub fn with_confidence(ctx: Context<Mark>) -> Result<()> {
    let data = ctx.accounts.feed.try_borrow_data()?;
    let quote: &Quote = bytemuck::from_bytes(&data);
    require!(Clock::get()?.slot - quote.valid_slot < 25, Stale);
    ctx.accounts.market.mark = quote.agg.price;
    require!(quote.agg.conf < MAX_SPREAD, Uncertain);
    Ok(())
}

pub fn judged_elsewhere(ctx: Context<Mark>) -> Result<()> {
    let data = ctx.accounts.feed.try_borrow_data()?;
    let quote: &Quote = bytemuck::from_bytes(&data);
    require!(Clock::get()?.slot - quote.valid_slot < 25, Stale);
    guards::vet(&quote.agg)?;
    ctx.accounts.market.mark = quote.agg.price; // want low `confidence`
    Ok(())
}

pub fn publish(ctx: Context<Publish>, price: i64) -> Result<()> {
    let mut data = ctx.accounts.feed.try_borrow_mut_data()?;
    let quote: &mut Quote = bytemuck::from_bytes_mut(&mut data);
    quote.agg.price = (quote.agg.price + price) / 2;
    Ok(())
}

#[derive(Accounts)]
pub struct Publish<'info> {
    #[account(mut)]
    feed: AccountInfo<'info>,
}

pub struct Quote {
    valid_slot: u64,
    agg: Aggregate,
}

pub struct Aggregate {
    price: i64,
    conf: u64,
    status: PriceStatus,
}

#[derive(Accounts)]
pub struct Mark<'info> {
    #[account(mut, has_one = feed)]
    market: Account<'info, Market>,
    feed: AccountInfo<'info>,
}
