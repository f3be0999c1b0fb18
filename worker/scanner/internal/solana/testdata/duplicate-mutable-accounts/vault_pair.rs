use anchor_lang::prelude::*;

pub fn trade_loosely(ctx: Context<Trade>, amount: u64) -> Result<()> {
    settle(ctx.accounts, amount)
}

#[derive(Accounts)]
pub struct Trade<'info> {
    pub pair: Account<'info, Pair>,
    #[account(mut, constraint = sold.key() == pair.base || sold.key() == pair.quote)]
    pub sold: Account<'info, TokenAccount>,
    #[account(mut, constraint = bought.key() == pair.base || bought.key() == pair.quote)]
    pub bought: Account<'info, TokenAccount>, // want medium `trade_loosely. lets .sold. and .bought.`
    #[account(mut)]
    pub purse: Account<'info, TokenAccount>,
    #[account(mut)]
    pub proceeds: Account<'info, TokenAccount>,
    pub trader: Signer<'info>,
    pub token_program: Program<'info, Token>,
}

pub fn trade_distinct(ctx: Context<Trade>, amount: u64) -> Result<()> {
    require_keys_neq!(ctx.accounts.sold.key(), ctx.accounts.bought.key());
    settle(ctx.accounts, amount)
}

pub fn trade_two_mints(ctx: Context<Trade>, amount: u64) -> Result<()> {
    require!(ctx.accounts.sold.mint != ctx.accounts.bought.mint, PairError::OneMint);
    settle(ctx.accounts, amount)
}

pub fn trade_paired(ctx: Context<Trade>, amount: u64) -> Result<()> {
    let a = &ctx.accounts;
    let sells = a.sold.key() == a.pair.base && a.bought.key() == a.pair.quote;
    let buys = a.sold.key() == a.pair.quote && a.bought.key() == a.pair.base;
    require!(sells || buys, PairError::WrongVaults);
    settle(ctx.accounts, amount)
}

fn settle(a: &Trade, amount: u64) -> Result<()> {
    let pay = Transfer { from: a.purse.to_account_info(), to: a.sold.to_account_info(), authority: a.trader.to_account_info() };
    token::transfer(CpiContext::new(a.token_program.to_account_info(), pay), amount)?;
    let take = Transfer { from: a.bought.to_account_info(), to: a.proceeds.to_account_info(), authority: a.pair.to_account_info() };
    token::transfer(CpiContext::new_with_signer(a.token_program.to_account_info(), take, &[&[b"pair"]]), amount)
}
