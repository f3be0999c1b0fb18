use anchor_lang::prelude::*;

pub fn claim(ctx: Context<Act>) -> Result<()> {
    let mut ticket = ctx.accounts.ticket.clone();
    let prize = ticket.prize;
    ticket.prize = 0; // want medium `changes a copy taken from .ticket.`
    pay_out(&ctx.accounts.vault, &ctx.accounts.wallet, ctx.accounts.vault.to_account_info(), prize)
}

// A clone has the same lamports as the original.
pub fn charge(ctx: Context<Act>, n: u64) -> Result<()> {
    let ticket = ctx.accounts.ticket.clone();
    ticket.sub_lamports(n)?;
    Ok(())
}

pub fn stamp(ctx: Context<Act>) -> Result<()> {
    let mut ticket = ctx.accounts.ticket.clone();
    ticket.void(); // want `changes a copy`
    Ok(())
}

impl Ticket {
    fn void(&mut self) {
        self.prize = 0;
    }
}

pub fn mark(ctx: Context<Act>, day: usize) -> Result<()> {
    let mut entry = ctx.accounts.ticket.days[day];
    entry.seen = true; // want `changes a copy`
    Ok(())
}

pub fn mark_and_store(ctx: Context<Act>, day: usize) -> Result<()> {
    let mut entry = ctx.accounts.ticket.days[day];
    entry.seen = true;
    ctx.accounts.ticket.days[day] = entry;
    Ok(())
}

pub fn raise(ctx: Context<Act>, n: u64) -> Result<()> {
    ctx.accounts.ticket.prize.checked_add(n).unwrap(); // want `never stores it`
    Ok(())
}

pub fn test_then_raise(ctx: Context<Act>, n: u64) -> Result<()> {
    ctx.accounts.ticket.prize.checked_add(n).ok_or(DrawError::Overflow)?;
    ctx.accounts.ticket.prize += n;
    Ok(())
}

pub fn raise_all(ctx: Context<Act>) -> Result<()> {
    let mut first: Account<'info, Ticket> = Account::try_from(&ctx.remaining_accounts[0])?;
    first.prize += 1;
    first.exit(&crate::ID)
}

pub fn top_up(ctx: Context<TopUp>, n: u64) -> Result<()> {
    ctx.accounts.book.load_mut()?.total += n;
    pay_in(&ctx.accounts.wallet, &ctx.accounts.vault, &ctx.accounts.user, n)
}

#[program]
pub mod sample {
    use super::*;

    pub fn raise_other(ctx: Context<Act>) -> Result<()> {
        let mut other = Account::<Ticket>::try_from(&ctx.remaining_accounts[0])?;
        other.prize += 1; // want `never writes the copy back`
        Ok(())
    }
}

#[derive(Accounts)]
pub struct Act<'info> {
    #[account(mut)]
    pub ticket: Account<'info, Ticket>,
    #[account(mut)]
    pub vault: Account<'info, TokenAccount>,
    #[account(mut)]
    pub wallet: Account<'info, TokenAccount>,
}

#[derive(Accounts)]
pub struct TopUp<'info> {
    pub book: AccountLoader<'info, Book>, // want `.book., which is not marked`
    pub vault: Account<'info, TokenAccount>, // want `.vault., which is not marked`
    #[account(mut)]
    pub wallet: Account<'info, TokenAccount>,
    pub user: Signer<'info>,
}

#[account]
pub struct Ticket {
    pub prize: u64,
    pub days: Vec<Day>,
}

pub struct Day {
    pub seen: bool,
}

fn pay_in<'info>(from: &Account<'info, TokenAccount>, to: &Account<'info, TokenAccount>, by: &Signer, n: u64) -> Result<()> {
    let route = Transfer { from: from.to_account_info(), to: to.to_account_info(), authority: by.to_account_info() };
    token::transfer(CpiContext::new(token::ID, route), n)
}

fn pay_out<'info>(from: &Account<'info, TokenAccount>, to: &Account<'info, TokenAccount>, by: AccountInfo<'info>, n: u64) -> Result<()> {
    let route = Transfer { from: from.to_account_info(), to: to.to_account_info(), authority: by };
    token::transfer(CpiContext::new_with_signer(token::ID, route, &[&[b"pool", by.key.as_ref(), &[255]]]), n)
}

pub fn forfeit(ctx: Context<Act>) -> Result<()> {
    ctx.accounts.ticket.prize = 0;
    ctx.accounts.ticket.prize = 0; // want `repeats the statement before it`
    Ok(())
}
