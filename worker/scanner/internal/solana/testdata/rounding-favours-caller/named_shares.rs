use anchor_lang::prelude::*;

#[program]
pub mod example {
    pub fn buy_cheap(ctx: Context<Buy>, units: u64) -> Result<()> {
        let price = units * ctx.accounts.fund.worth / ctx.accounts.fund.units;
        ctx.accounts.fund.units += units;
        token::transfer(ctx.accounts.payment(), price) // want `rounds down what it takes`
    }

    pub fn buy(ctx: Context<Buy>, units: u64) -> Result<()> {
        let price = (units * ctx.accounts.fund.worth).div_ceil(ctx.accounts.fund.units);
        ctx.accounts.fund.units += units;
        token::transfer(ctx.accounts.payment(), price)
    }

    // A fee that is rounded up comes off the caller's own share.
    pub fn sell(ctx: Context<Buy>, units: u64) -> Result<()> {
        let fee = (units * ctx.accounts.fund.rate).div_ceil(10_000);
        token::transfer(ctx.accounts.payout(&ctx.accounts.tip_jar), fee)?;
        token::transfer(ctx.accounts.payout(&ctx.accounts.purse), units - fee)
    }
}

impl<'info> Buy<'info> {
    fn payment(&self) -> CpiContext<'_, '_, '_, 'info, Transfer<'info>> {
        let parties = Transfer { from: self.purse, to: self.till, authority: self.buyer };
        CpiContext::new(self.token_program, parties)
    }

    fn payout(&self, to: &Account<'info, TokenAccount>) -> CpiContext<'_, '_, '_, 'info, Transfer<'info>> {
        let parties = Transfer { from: self.till, to: to.to_account_info(), authority: self.fund };
        CpiContext::new_with_signer(self.token_program, parties, &[&[b"fund"]])
    }
}

#[derive(Accounts)]
pub struct Buy<'info> {
    #[account(mut, has_one = till)]
    pub fund: Account<'info, Fund>,
    pub till: Account<'info, TokenAccount>,
    pub purse: Account<'info, TokenAccount>,
    pub tip_jar: Account<'info, TokenAccount>,
    pub buyer: Signer<'info>,
    pub token_program: Program<'info, Token>,
}
