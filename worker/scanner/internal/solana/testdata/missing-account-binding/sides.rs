use anchor_lang::prelude::*;

pub fn sweep(ctx: Context<Sweep>, is_bid: bool) -> Result<()> {
    let book = &mut ctx.accounts.book;
    let side = if is_bid { &mut book.bids } else { &mut book.asks };
    require_keys_eq!(side.queue, ctx.accounts.queue.key());
    side.depth += ctx.accounts.queue.depth;
    Ok(())
}

pub fn sweep_any(ctx: Context<SweepAny>, is_bid: bool) -> Result<()> {
    let book = &mut ctx.accounts.book;
    let side = if is_bid { &mut book.bids } else { &mut book.asks };
    side.depth += ctx.accounts.queue.depth;
    Ok(())
}

#[derive(Accounts)]
pub struct Sweep<'info> {
    #[account(mut)]
    pub book: Account<'info, Book>,
    pub queue: Account<'info, Queue>,
}

#[derive(Accounts)]
pub struct SweepAny<'info> {
    #[account(mut)]
    pub book: Account<'info, Book>,
    pub queue: Account<'info, Queue>, // want `.sweep_any. never compares .queue.`
}

#[account]
pub struct Book {
    pub bids: Side,
    pub asks: Side,
}

pub struct Side {
    pub queue: Pubkey,
    pub depth: u64,
}
