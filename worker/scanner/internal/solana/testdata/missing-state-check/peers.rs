use anchor_lang::prelude::*;
use anchor_spl::token::{self, Token, TokenAccount, Transfer};

#[program]
pub mod example {
    pub fn fund(ctx: Context<Trade>, amount: u64) -> Result<()> {
        require!(!ctx.accounts.pool.is_halted()?, PoolError::Halted);
        require!(ctx.accounts.pool.phase != Phase::Closed, PoolError::Closed);
        ctx.accounts.pool.held += amount;
        take(ctx.accounts, amount)
    }

    pub fn fund_locked(ctx: Context<Trade>, amount: u64) -> Result<()> {
        require!(!ctx.accounts.pool.is_halted()?, PoolError::Halted);
        require!(ctx.accounts.pool.phase != Phase::Closed, PoolError::Closed);
        ctx.accounts.pool.held += amount;
        take(ctx.accounts, amount)
    }

    pub fn fund_for(ctx: Context<Trade>, amount: u64) -> Result<()> { // want `without testing .Pool.bits & HALTED.`
        require!(ctx.accounts.pool.phase != Phase::Closed, PoolError::Closed);
        ctx.accounts.pool.held += amount;
        take(ctx.accounts, amount)
    }

    pub fn fund_late(ctx: Context<Trade>, amount: u64) -> Result<()> { // want `without testing .Pool.phase.`
        require!(!ctx.accounts.pool.is_halted()?, PoolError::Halted);
        ctx.accounts.pool.held += amount;
        take(ctx.accounts, amount)
    }

    // A gift is booked elsewhere, so it is not the same business.
    pub fn tip(ctx: Context<Trade>, amount: u64) -> Result<()> {
        ctx.accounts.pool.tips += amount;
        take(ctx.accounts, amount)
    }

    pub fn govern(ctx: Context<Govern>, phase: Phase) -> Result<()> {
        ctx.accounts.pool.bits |= HALTED;
        ctx.accounts.pool.phase = phase;
        Ok(())
    }
}

fn take(a: &Trade, amount: u64) -> Result<()> {
    let parties = Transfer { from: a.wallet.to_account_info(), to: a.vault.to_account_info(), authority: a.user.to_account_info() };
    token::transfer(CpiContext::new(a.token_program.to_account_info(), parties), amount)
}

#[derive(Accounts)]
pub struct Trade<'info> {
    #[account(mut, has_one = vault)]
    pub pool: Account<'info, Pool>,
    pub user: Signer<'info>,
    pub wallet: Account<'info, TokenAccount>,
    pub vault: Account<'info, TokenAccount>,
    pub token_program: Program<'info, Token>,
}

#[derive(Accounts)]
pub struct Govern<'info> {
    #[account(mut, has_one = admin)]
    pub pool: Account<'info, Pool>,
    pub admin: Signer<'info>,
}

const HALTED: u8 = 1;

pub enum Phase {
    Open,
    Closed,
}

#[account]
pub struct Pool {
    pub admin: Pubkey,
    pub vault: Pubkey,
    pub phase: Phase,
    pub bits: u8,
    pub halted_until: i64,
    pub held: u64,
    pub tips: u64,
}

impl Pool {
    fn is_halted(&self) -> Result<bool> {
        Ok(self.bits & HALTED != 0 && Clock::get()?.unix_timestamp < self.halted_until)
    }
}
