use anchor_lang::prelude::*;

#[program]
pub mod example {
    pub fn value(ctx: Context<Value>) -> Result<()> {
        require_keys_eq!(ctx.accounts.fund.share_mint, ctx.accounts.share_mint.key());
        ctx.accounts.fund.price = ctx.accounts.fund.worth / ctx.accounts.share_mint.supply;
        Ok(())
    }

    // That the purse is of the right mint says nothing about the mint that is passed.
    pub fn misvalue(ctx: Context<Value>) -> Result<()> {
        require_keys_eq!(ctx.accounts.fund.share_mint, ctx.accounts.purse.mint);
        ctx.accounts.fund.price = ctx.accounts.fund.worth / ctx.accounts.share_mint.supply;
        Ok(())
    }
}

#[derive(Accounts)]
pub struct Value<'info> {
    #[account(mut)]
    pub fund: Account<'info, Fund>,
    pub share_mint: Account<'info, Mint>, // want `misvalue. never compares .share_mint.`
    pub purse: Account<'info, TokenAccount>,
}

#[account]
pub struct Fund {
    pub share_mint: Pubkey,
    pub worth: u64,
    pub price: u64,
}
