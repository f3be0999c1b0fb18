use anchor_lang::prelude::*;

#[program]
pub mod example {
    pub fn redeem(ctx: Context<Trade>, units: u64) -> Result<()> {
        ctx.accounts.stake.units -= units;
        let worth = units * ctx.accounts.fund.worth / ctx.accounts.fund.units;
        ctx.accounts.fund.units -= units;
        token::transfer(ctx.accounts.payout(), worth)
    }

    pub fn redeem_again(ctx: Context<Trade>, units: u64) -> Result<()> {
        let worth = units * ctx.accounts.fund.worth / ctx.accounts.fund.units;
        ctx.accounts.fund.units -= units;
        token::transfer(ctx.accounts.payout(), worth) // want `takes nothing off .stake.`
    }
}

impl<'info> Trade<'info> {
    fn payout(&self) -> CpiContext<'_, '_, '_, 'info, Transfer<'info>> {
        let parties = Transfer { from: self.till, to: self.purse, authority: self.fund };
        CpiContext::new_with_signer(self.token_program, parties, &[&[b"fund"]])
    }
}

#[derive(Accounts)]
pub struct Trade<'info> {
    #[account(mut, has_one = till)]
    pub fund: Account<'info, Fund>,
    #[account(mut, has_one = fund)]
    pub stake: Account<'info, Stake>,
    #[account(token::authority = holder, constraint = deed.mint == stake.deed && deed.amount == 1)]
    pub deed: Account<'info, TokenAccount>,
    #[account(mut)]
    pub till: Account<'info, TokenAccount>,
    #[account(mut)]
    pub purse: Account<'info, TokenAccount>,
    pub holder: Signer<'info>,
    pub token_program: Program<'info, Token>,
}

#[account]
pub struct Fund {
    pub till: Pubkey,
    pub units: u64,
    pub worth: u64,
}

#[account]
pub struct Stake {
    pub fund: Pubkey,
    pub deed: Pubkey,
    pub units: u64,
}
