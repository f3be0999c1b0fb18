use anchor_lang::prelude::*;

#[program]
pub mod example {
    pub fn open(ctx: Context<Open>) -> Result<()> {
        ctx.accounts.loan.borrower = ctx.accounts.borrower.key();
        Ok(())
    }

    pub fn renew(ctx: Context<Renew>) -> Result<()> {
        ctx.accounts.loan.due += 1;
        Ok(())
    }

    // Here the bailiff gets it all by right.
    pub fn forfeit(ctx: Context<Seize>) -> Result<()> {
        token::transfer(ctx.accounts.payout(&ctx.accounts.reward), ctx.accounts.loan.pledge)
    }

    pub fn seize_all(ctx: Context<Seize>) -> Result<()> {
        let cut = ctx.accounts.loan.pledge / 20;
        token::transfer(ctx.accounts.payout(&ctx.accounts.reward), cut)?;
        token::transfer(ctx.accounts.payout(&ctx.accounts.refund), ctx.accounts.loan.pledge - cut) // want `due to .loan.`
    }
}

impl<'info> Seize<'info> {
    fn payout(&self, to: &Account<'info, TokenAccount>) -> CpiContext<'_, '_, '_, 'info, Transfer<'info>> {
        let parties = Transfer { from: self.safe, to: to.to_account_info(), authority: self.safe };
        CpiContext::new_with_signer(self.token_program, parties, &[&[b"safe"]])
    }
}

#[derive(Accounts)]
pub struct Open<'info> {
    #[account(init, payer = borrower, space = 56)]
    pub loan: Account<'info, Loan>,
    pub borrower: Signer<'info>,
}

#[derive(Accounts)]
pub struct Renew<'info> {
    #[account(mut, has_one = borrower)]
    pub loan: Account<'info, Loan>,
    pub borrower: Signer<'info>,
}

#[derive(Accounts)]
pub struct Seize<'info> {
    #[account(mut, close = bailiff, constraint = loan.due < Clock::get()?.slot)]
    pub loan: Account<'info, Loan>,
    #[account(seeds = [b"safe"], bump)]
    pub safe: Account<'info, TokenAccount>,
    #[account(constraint = reward.owner == bailiff.key())]
    pub reward: Account<'info, TokenAccount>,
    pub refund: Account<'info, TokenAccount>,
    pub bailiff: Signer<'info>,
    pub token_program: Program<'info, Token>,
}

#[account]
pub struct Loan {
    pub borrower: Pubkey,
    pub pledge: u64,
    pub due: u64,
}
