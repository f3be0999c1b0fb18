use anchor_lang::prelude::*;

#[program]
pub mod sample {
    use super::*;

    pub fn deposit(ctx: Context<Move>, n: u64) -> Result<()> {
        ctx.accounts.loan.collateral += n;
        ctx.accounts.loan.ever_deposited += n;
        pay_in(&ctx.accounts.wallet, &ctx.accounts.vault, &ctx.accounts.user, n)
    }

    pub fn borrow(ctx: Context<Move>, n: u64) -> Result<()> {
        ctx.accounts.loan.debt += n;
        pay_out(&ctx.accounts.vault, &ctx.accounts.wallet, ctx.accounts.vault.to_account_info(), n)
    }

    pub fn net(ctx: Context<Move>, n: u64) -> Result<()> {
        ctx.accounts.loan.collateral -= n;
        ctx.accounts.loan.debt -= n;
        Ok(())
    }

    pub fn close_blindly(ctx: Context<Hold>) -> Result<()> {
        ctx.accounts.loan.close(ctx.accounts.user.to_account_info()) // want medium `.collateral., so whatever it still holds`
    }

    pub fn close_in_debt(ctx: Context<Hold>) -> Result<()> {
        require!(ctx.accounts.loan.collateral == 0, LoanError::InUse);
        ctx.accounts.loan.close(ctx.accounts.user.to_account_info()) // want high `wipe out their debt`
    }

    // The running total says nothing about what is left.
    pub fn close_empty(ctx: Context<Hold>) -> Result<()> {
        require!(ctx.accounts.loan.collateral == 0 && ctx.accounts.loan.debt == 0, LoanError::InUse);
        ctx.accounts.loan.close(ctx.accounts.user.to_account_info())
    }
}

#[derive(Accounts)]
pub struct Move<'info> {
    #[account(mut, seeds = [user.key().as_ref()], bump)]
    pub loan: Account<'info, Loan>,
    pub vault: Account<'info, TokenAccount>,
    pub wallet: Account<'info, TokenAccount>,
    pub user: Signer<'info>,
}

#[derive(Accounts)]
pub struct Hold<'info> {
    #[account(mut, seeds = [user.key().as_ref()], bump)]
    pub loan: Account<'info, Loan>,
    pub user: Signer<'info>,
}

fn pay_in<'info>(from: &Account<'info, TokenAccount>, to: &Account<'info, TokenAccount>, by: &Signer, n: u64) -> Result<()> {
    let route = Transfer { from: from.to_account_info(), to: to.to_account_info(), authority: by.to_account_info() };
    token::transfer(CpiContext::new(token::ID, route), n)
}

fn pay_out<'info>(from: &Account<'info, TokenAccount>, to: &Account<'info, TokenAccount>, by: AccountInfo<'info>, n: u64) -> Result<()> {
    let route = Transfer { from: from.to_account_info(), to: to.to_account_info(), authority: by };
    token::transfer(CpiContext::new_with_signer(token::ID, route, &[&[b"pool", by.key.as_ref(), &[255]]]), n)
}
