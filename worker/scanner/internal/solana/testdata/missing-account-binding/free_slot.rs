use anchor_lang::prelude::*;

pub fn enter(ctx: Context<Enter>) -> Result<()> {
    let bank = ctx.accounts.bank.key();
    let slot = ctx.accounts.book.slots.iter_mut().find(|s| s.bank == bank || s.bank == Pubkey::default()).unwrap();
    slot.shares += ctx.accounts.bank.rate;
    Ok(())
}

// A bank that is in the book already was let in by another instruction.
pub fn top_up(ctx: Context<TopUp>) -> Result<()> {
    let bank = ctx.accounts.bank.key();
    let slot = ctx.accounts.book.slots.iter_mut().find(|s| s.bank == bank).unwrap();
    slot.shares += ctx.accounts.bank.rate;
    Ok(())
}

#[derive(Accounts)]
pub struct Enter<'info> {
    pub market: Account<'info, Market>, // want `with .bank.market.`
    pub bank: Account<'info, Bank>,
    #[account(mut, has_one = market)]
    pub book: Account<'info, Book>,
}

#[derive(Accounts)]
pub struct TopUp<'info> {
    pub market: Account<'info, Market>,
    pub bank: Account<'info, Bank>,
    #[account(mut, has_one = market)]
    pub book: Account<'info, Book>,
}

#[account]
pub struct Bank {
    pub market: Pubkey,
    pub rate: u64,
}
