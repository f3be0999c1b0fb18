use anchor_lang::prelude::*;
use anchor_spl::token::{self, Token, TokenAccount, Transfer};

fn part(stall: &Stall, time: u64) -> u64 {
    (stall.whole as u128 * time as u128 / stall.lasts as u128) as u64
}

pub fn draw(ctx: Context<Act>) -> Result<()> {
    let gone = Clock::get()?.unix_timestamp as u64 - ctx.accounts.stall.from;
    let amount = part(&ctx.accounts.stall, gone.min(ctx.accounts.stall.lasts)) - ctx.accounts.stall.drawn;
    ctx.accounts.stall.drawn += amount;
    ctx.accounts.give(amount)
}

pub fn draw_and_forget(ctx: Context<Act>) -> Result<()> {
    let gone = Clock::get()?.unix_timestamp as u64 - ctx.accounts.stall.from;
    let amount = part(&ctx.accounts.stall, gone.min(ctx.accounts.stall.lasts)) - ctx.accounts.stall.drawn;
    ctx.accounts.stall.drawn = amount; // want `forgets the earlier ones`
    ctx.accounts.give(amount)
}

pub fn draw_on(ctx: Context<Act>) -> Result<()> { // want `never stops at Stall.lasts`
    let gone = Clock::get()?.unix_timestamp as u64 - ctx.accounts.stall.from;
    let amount = part(&ctx.accounts.stall, gone) - ctx.accounts.stall.drawn;
    ctx.accounts.stall.drawn += amount;
    ctx.accounts.give(amount)
}

#[derive(Accounts)]
pub struct Act<'info> {
    #[account(mut, seeds = [b"barn"], bump = barn.bump, has_one = vault)]
    pub barn: Account<'info, Barn>,
    #[account(mut, seeds = [b"stall", owner.key().as_ref()], bump)]
    pub stall: Account<'info, Stall>,
    pub owner: Signer<'info>,
    #[account(mut)]
    pub vault: Account<'info, TokenAccount>,
    #[account(mut, token::authority = owner)]
    pub wallet: Account<'info, TokenAccount>,
    pub token_program: Program<'info, Token>,
}

impl<'info> Act<'info> {
    fn give(&self, amount: u64) -> Result<()> {
        let accounts = Transfer {
            from: self.vault.to_account_info(),
            to: self.wallet.to_account_info(),
            authority: self.barn.to_account_info(),
        };
        let seeds: &[&[&[u8]]] = &[&[b"barn", &[self.barn.bump]]];
        token::transfer(CpiContext::new_with_signer(self.token_program.to_account_info(), accounts, seeds), amount)
    }
}

#[account]
pub struct Barn {
    pub vault: Pubkey,
    pub bump: u8,
}

#[account]
pub struct Stall {
    pub whole: u64,
    pub drawn: u64,
    pub from: u64,
    pub lasts: u64,
}
