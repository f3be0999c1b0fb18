use anchor_lang::prelude::*;
use anchor_spl::token::{self, Token, TokenAccount, Transfer};

pub fn store(ctx: Context<Act>, hay: u64) -> Result<()> {
    let barn = &mut ctx.accounts.barn;
    let shares = (hay as u128 * barn.shares as u128 / (barn.hay - barn.tithe) as u128) as u64;
    barn.shares += shares;
    barn.hay += hay;
    ctx.accounts.stall.shares += shares;
    ctx.accounts.take(hay)
}

pub fn fetch(ctx: Context<Act>, shares: u64) -> Result<()> { // want high `counts Barn.tithe as the holders'`
    let barn = &mut ctx.accounts.barn;
    let hay = (shares as u128 * barn.hay as u128 / barn.shares as u128) as u64;
    barn.shares -= shares;
    barn.hay -= hay;
    ctx.accounts.stall.shares -= shares;
    ctx.accounts.give(hay)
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
    fn take(&self, amount: u64) -> Result<()> {
        let accounts = Transfer {
            from: self.wallet.to_account_info(),
            to: self.vault.to_account_info(),
            authority: self.owner.to_account_info(),
        };
        token::transfer(CpiContext::new(self.token_program.to_account_info(), accounts), amount)
    }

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
    pub hay: u64,
    pub tithe: u64,
    pub shares: u64,
}

#[account]
pub struct Stall {
    pub shares: u64,
}
