use anchor_lang::prelude::*;

#[program]
pub mod example {
    pub fn swap_cheap(ctx: Context<Swap>, wanted: u64) -> Result<()> {
        let (given, taken) = (ctx.accounts.inlet.amount, ctx.accounts.outlet.amount);
        token::transfer(ctx.accounts.payment(), given * wanted / (taken - wanted))?; // want `rounds down its price`
        token::transfer(ctx.accounts.payout(), wanted)
    }

    pub fn swap_with_fees(ctx: Context<Swap>, wanted: u64) -> Result<()> {
        let gross = wanted + fees::withheld(wanted);
        let price = price_of(gross, ctx.accounts.inlet.amount, ctx.accounts.outlet.amount);
        token::transfer(ctx.accounts.payment(), price + price / 300)?; // want `rounds down its price`
        token::transfer(ctx.accounts.payout(), gross)
    }

    pub fn swap(ctx: Context<Swap>, wanted: u64) -> Result<()> {
        let (given, taken) = (ctx.accounts.inlet.amount, ctx.accounts.outlet.amount);
        token::transfer(ctx.accounts.payment(), (given * wanted).div_ceil(taken - wanted))?;
        token::transfer(ctx.accounts.payout(), wanted)
    }

    pub fn swap_by_hand(ctx: Context<Swap>, wanted: u64) -> Result<()> {
        let (given, taken) = (ctx.accounts.inlet.amount, ctx.accounts.outlet.amount);
        token::transfer(ctx.accounts.payment(), given * wanted / (taken - wanted) + 1)?;
        token::transfer(ctx.accounts.payout(), wanted)
    }
}

fn price_of(wanted: u64, given: u64, taken: u64) -> u64 {
    given * wanted / (taken - wanted)
}

impl<'info> Swap<'info> {
    fn payment(&self) -> CpiContext<'_, '_, '_, 'info, Transfer<'info>> {
        CpiContext::new(self.token_program, Transfer { from: self.purse, to: self.inlet, authority: self.trader })
    }

    fn payout(&self) -> CpiContext<'_, '_, '_, 'info, Transfer<'info>> {
        let parties = Transfer { from: self.outlet, to: self.bag, authority: self.pair };
        CpiContext::new_with_signer(self.token_program, parties, &[&[b"pair"]])
    }
}

#[derive(Accounts)]
pub struct Swap<'info> {
    #[account(has_one = inlet, has_one = outlet)]
    pub pair: Account<'info, Pair>,
    pub inlet: Account<'info, TokenAccount>,
    pub outlet: Account<'info, TokenAccount>,
    pub purse: Account<'info, TokenAccount>,
    pub bag: Account<'info, TokenAccount>,
    pub trader: Signer<'info>,
    pub token_program: Program<'info, Token>,
}
