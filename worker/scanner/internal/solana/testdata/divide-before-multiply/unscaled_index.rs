use anchor_lang::prelude::*;
use anchor_spl::token::{self, Token, TokenAccount, Transfer};

pub fn stable(ctx: Context<Act>, horses: u64) -> Result<()> {
    ctx.accounts.barn.horses += horses;
    ctx.accounts.stall.horses += horses;
    ctx.accounts.take(horses)
}

pub fn deliver(ctx: Context<Act>, oats: u64) -> Result<()> {
    ctx.accounts.barn.each += oats / ctx.accounts.barn.horses; // want `with no scale`
    ctx.accounts.take(oats)
}

pub fn feed(ctx: Context<Act>) -> Result<()> {
    let oats = ctx.accounts.stall.horses * (ctx.accounts.barn.each - ctx.accounts.stall.seen);
    ctx.accounts.stall.seen = ctx.accounts.barn.each;
    ctx.accounts.give(oats)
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
    pub horses: u64,
    pub each: u64,
}

#[account]
pub struct Stall {
    pub horses: u64,
    pub seen: u64,
}
