use anchor_lang::prelude::*;

#[program]
pub mod example {
    pub fn draw(ctx: Context<Draw>, amount: u64) -> Result<()> {
        require!(Clock::get()?.slot - ctx.accounts.line.checked < 2, Stale);
        require!(ctx.accounts.line.owed + amount <= ctx.accounts.line.allowed, Over);
        ctx.accounts.line.owed += amount;
        token::transfer(ctx.accounts.payout(), amount)
    }

    // That the record is up to date says nothing about what is in it.
    pub fn overdraw(ctx: Context<Draw>, amount: u64) -> Result<()> {
        require!(Clock::get()?.slot - ctx.accounts.line.checked < 2, Stale);
        ctx.accounts.line.owed += amount;
        token::transfer(ctx.accounts.payout(), amount) // want `without holding it against anything`
    }
}

impl<'info> Draw<'info> {
    fn payout(&self) -> CpiContext<'_, '_, '_, 'info, Transfer<'info>> {
        let parties = Transfer { from: self.safe, to: self.purse, authority: self.safe };
        CpiContext::new_with_signer(self.token_program, parties, &[&[b"safe"]])
    }
}

#[derive(Accounts)]
pub struct Draw<'info> {
    #[account(mut, seeds = [b"line", debtor.key().as_ref()], bump)]
    pub line: Account<'info, Line>,
    #[account(mut, seeds = [b"safe"], bump)]
    pub safe: Account<'info, TokenAccount>,
    #[account(mut)]
    pub purse: Account<'info, TokenAccount>,
    pub debtor: Signer<'info>,
    pub token_program: Program<'info, Token>,
}

#[account]
pub struct Line {
    pub checked: u64,
    pub owed: u64,
    pub allowed: u64,
}
