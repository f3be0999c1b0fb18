use anchor_lang::prelude::*;
use anchor_spl::token::{self, Token, TokenAccount, Transfer};

pub fn trade(ctx: Context<Trade>, forward: bool, amount: u64) -> Result<()> {
    let a = &ctx.accounts;
    let (into, out_of) = if forward { (&a.left, &a.right) } else { (&a.right, &a.left) };
    let paid = Transfer { from: a.wallet_in.to_account_info(), to: into.to_account_info(), authority: a.user.to_account_info() };
    token::transfer(CpiContext::new(a.token_program.to_account_info(), paid), amount)?;
    let got = Transfer { from: out_of.to_account_info(), to: a.wallet_out.to_account_info(), authority: a.pool.to_account_info() };
    token::transfer(CpiContext::new_with_signer(a.token_program.to_account_info(), got, &[&[b"pool", &[1]]]), amount)
}

pub fn trade_tied(ctx: Context<TradeTied>, forward: bool, amount: u64) -> Result<()> {
    let a = &ctx.accounts;
    let (into, out_of) = if forward { (&a.left, &a.right) } else { (&a.right, &a.left) };
    let paid = Transfer { from: a.wallet_in.to_account_info(), to: into.to_account_info(), authority: a.user.to_account_info() };
    token::transfer(CpiContext::new(a.token_program.to_account_info(), paid), amount)?;
    let got = Transfer { from: out_of.to_account_info(), to: a.wallet_out.to_account_info(), authority: a.pool.to_account_info() };
    token::transfer(CpiContext::new_with_signer(a.token_program.to_account_info(), got, &[&[b"pool", &[1]]]), amount)
}

#[derive(Accounts)]
pub struct Trade<'info> {
    #[account(has_one = left)]
    pub pool: Account<'info, Pool>,
    pub user: Signer<'info>,
    pub wallet_in: Account<'info, TokenAccount>,
    #[account(token::mint = pool.mint)]
    pub wallet_out: Account<'info, TokenAccount>,
    pub left: Account<'info, TokenAccount>,
    pub right: Account<'info, TokenAccount>, // want `into .right. in place of .left.`
    pub token_program: Program<'info, Token>,
}

#[derive(Accounts)]
pub struct TradeTied<'info> {
    #[account(has_one = left, has_one = right)]
    pub pool: Account<'info, Pool>,
    pub user: Signer<'info>,
    pub wallet_in: Account<'info, TokenAccount>,
    #[account(token::mint = pool.mint)]
    pub wallet_out: Account<'info, TokenAccount>,
    pub left: Account<'info, TokenAccount>,
    pub right: Account<'info, TokenAccount>,
    pub token_program: Program<'info, Token>,
}
