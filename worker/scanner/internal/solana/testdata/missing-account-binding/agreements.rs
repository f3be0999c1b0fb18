use anchor_lang::prelude::*;
use anchor_spl::token::{self, Token, TokenAccount, Transfer};

pub fn lapse(ctx: Context<Lapse>) -> Result<()> {
    let a = &ctx.accounts;
    pay(&a.token_program, &a.vault, &a.refund, &a.deal)
}

pub fn waive(ctx: Context<Waive>) -> Result<()> {
    let a = &ctx.accounts;
    pay(&a.token_program, &a.vault, &a.refund, &a.deal)
}

// The buyer may send their own refund anywhere.
pub fn back_out(ctx: Context<BackOut>) -> Result<()> {
    let a = &ctx.accounts;
    pay(&a.token_program, &a.vault, &a.refund, &a.deal)
}

fn pay(program: &Program<Token>, from: &Account<TokenAccount>, to: &Account<TokenAccount>, deal: &Account<Deal>) -> Result<()> {
    let parties = Transfer { from: from.to_account_info(), to: to.to_account_info(), authority: deal.to_account_info() };
    token::transfer(CpiContext::new_with_signer(program.to_account_info(), parties, &[&[b"deal", &[deal.bump]]]), deal.sum)
}

#[derive(Accounts)]
pub struct Lapse<'info> {
    #[account(has_one = vault)]
    pub deal: Account<'info, Deal>,
    pub vault: Account<'info, TokenAccount>,
    #[account(token::authority = deal.buyer)]
    pub refund: Account<'info, TokenAccount>,
    pub token_program: Program<'info, Token>,
}

#[derive(Accounts)]
pub struct Waive<'info> {
    #[account(has_one = vault, has_one = seller)]
    pub deal: Account<'info, Deal>,
    pub seller: Signer<'info>,
    pub vault: Account<'info, TokenAccount>,
    pub refund: Account<'info, TokenAccount>, // want `never compares .refund.owner. with .deal.buyer.`
    pub token_program: Program<'info, Token>,
}

#[derive(Accounts)]
pub struct BackOut<'info> {
    #[account(has_one = vault, has_one = buyer)]
    pub deal: Account<'info, Deal>,
    pub buyer: Signer<'info>,
    pub vault: Account<'info, TokenAccount>,
    pub refund: Account<'info, TokenAccount>,
    pub token_program: Program<'info, Token>,
}

#[account]
pub struct Deal {
    pub buyer: Pubkey,
    pub seller: Pubkey,
    pub vault: Pubkey,
    pub sum: u64,
    pub bump: u8,
}
