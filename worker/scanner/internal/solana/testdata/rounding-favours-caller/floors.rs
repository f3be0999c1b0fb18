use anchor_lang::prelude::*;
use anchor_spl::token::{self, Token, TokenAccount, Transfer};

pub fn repay(ctx: Context<Trade>, part: u64) -> Result<()> {
    let due = ctx.accounts.pool.due(part)?;
    ctx.accounts.pool.debt = ctx.accounts.pool.debt.try_sub(due.settled)?;
    take(ctx.accounts, due.paid)
}

pub fn repay_up(ctx: Context<Trade>, part: u64) -> Result<()> {
    let settled = ctx.accounts.pool.debt.try_div(Decimal::from(part))?;
    ctx.accounts.pool.debt = ctx.accounts.pool.debt.try_sub(settled)?;
    take(ctx.accounts, settled.try_ceil_u64()?)
}

// Only what is paid is taken off the debt.
pub fn repay_whole(ctx: Context<Trade>, part: u64) -> Result<()> {
    let paid = ctx.accounts.pool.debt.try_div(Decimal::from(part))?.try_floor_u64()?;
    ctx.accounts.pool.debt = ctx.accounts.pool.debt.try_sub(Decimal::from(paid))?;
    take(ctx.accounts, paid)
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

pub struct Due {
    settled: Decimal,
    paid: u64,
}

#[account]
pub struct Pool {
    pub vault: Pubkey,
    pub debt: Decimal,
}

impl Pool {
    fn due(&self, part: u64) -> PoolResult<Due> {
        if part == 1 {
            return Ok(Due { settled: self.debt, paid: self.debt.try_ceil_u64()? });
        }
        let settled = self.debt.try_div(Decimal::from(part))?;
        Ok(Due { settled, paid: settled.try_floor_u64()? }) // want `rounds down what the caller pays`
    }
}

pub struct Decimal(u128);

impl Decimal {
    fn try_sub(self, other: Decimal) -> PoolResult<Decimal> {
        Ok(Decimal(self.0.checked_sub(other.0).ok_or(PoolError::Math)?))
    }
}
