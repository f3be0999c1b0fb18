use anchor_lang::prelude::*;

pub fn open(ctx: Context<Open>) -> Result<()> {
    ctx.accounts.show.till = ctx.accounts.till.key();
    Ok(())
}

pub fn book_anywhere(ctx: Context<Book>) -> Result<()> {
    ctx.accounts.show.booked += 1;
    token::transfer(ctx.accounts.into(), ctx.accounts.show.price)
}

pub fn book_at_own_till(ctx: Context<Book>) -> Result<()> {
    require_keys_eq!(ctx.accounts.till.owner, ctx.accounts.show.host);
    ctx.accounts.show.booked += 1;
    token::transfer(ctx.accounts.into(), ctx.accounts.show.price)
}

impl<'info> From<&mut Book<'info>> for CpiContext<'_, '_, '_, 'info, Transfer<'info>> {
    fn from(a: &mut Book<'info>) -> Self {
        let parties = Transfer { from: a.purse.to_account_info(), to: a.till.to_account_info(), authority: a.guest.to_account_info() };
        CpiContext::new(a.token_program.to_account_info(), parties)
    }
}

#[derive(Accounts)]
pub struct Open<'info> {
    #[account(zero)]
    pub show: Account<'info, Show>,
    pub till: Account<'info, TokenAccount>,
}

#[derive(Accounts)]
pub struct Book<'info> {
    #[account(mut)]
    pub show: Account<'info, Show>,
    #[account(mut, constraint = till.mint == show.currency)]
    pub till: Account<'info, TokenAccount>, // want high `book_anywhere. never compares .till. with .show.till.`
    #[account(mut)]
    pub purse: Account<'info, TokenAccount>,
    pub guest: Signer<'info>,
    pub token_program: Program<'info, Token>,
}

#[account]
pub struct Show { pub host: Pubkey, pub till: Pubkey, pub currency: Pubkey, pub price: u64, pub booked: u64 }
