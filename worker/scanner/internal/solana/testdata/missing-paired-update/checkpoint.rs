use anchor_lang::prelude::*;
use anchor_spl::token::{self, Token, TokenAccount, Transfer};

fn earned(barn: &Barn, stall: &Stall) -> u64 {
    stall.horses * barn.each / 1_000_000 - stall.seen
}

pub fn feed(ctx: Context<Act>) -> Result<()> {
    let oats = earned(&ctx.accounts.barn, &ctx.accounts.stall);
    ctx.accounts.stall.seen = ctx.accounts.stall.horses * ctx.accounts.barn.each / 1_000_000;
    ctx.accounts.give(oats)
}

pub fn stable(ctx: Context<Act>, horses: u64) -> Result<()> {
    ctx.accounts.stall.horses += horses; // want `past earnings are counted on the new amount`
    ctx.accounts.take(horses)
}

pub fn stable_and_mark(ctx: Context<Act>, horses: u64) -> Result<()> {
    ctx.accounts.stall.horses += horses;
    ctx.accounts.stall.seen += horses * ctx.accounts.barn.each / 1_000_000;
    ctx.accounts.take(horses)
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
    pub each: u64,
}

#[account]
pub struct Stall {
    pub horses: u64,
    pub seen: u64,
}
