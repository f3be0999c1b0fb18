use anchor_lang::prelude::*;

#[program]
pub mod example {
    pub fn sell(ctx: Context<Sell>) -> Result<()> {
        let price = ctx.accounts.feed.get_price_no_older_than(&Clock::get()?, 30, &FEED)?.price as u64;
        let parties = Transfer { from: ctx.accounts.pot, to: ctx.accounts.purse, authority: ctx.accounts.book };
        let call = CpiContext::new_with_signer(ctx.accounts.token_program, parties, &[&[b"book"]]);
        token::transfer(call, ctx.accounts.bet.size * price)
    }

    // Anybody may settle a bet whose time is up.
    pub fn expire(ctx: Context<Expire>) -> Result<()> {
        require!(Clock::get()?.unix_timestamp > ctx.accounts.bet.ends, TooSoon);
        let price = ctx.accounts.feed.get_price_no_older_than(&Clock::get()?, 30, &FEED)?.price as u64;
        let parties = Transfer { from: ctx.accounts.pot, to: ctx.accounts.purse, authority: ctx.accounts.book };
        let call = CpiContext::new_with_signer(ctx.accounts.token_program, parties, &[&[b"book"]]);
        token::transfer(call, ctx.accounts.bet.size * price)
    }
}

#[derive(Accounts)]
pub struct Sell<'info> {
    #[account(has_one = pot, has_one = feed, constraint = book.is_open)]
    pub book: Account<'info, Book>,
    #[account(mut, has_one = punter, has_one = book, close = punter)] // want `never requires its signature`
    pub bet: Account<'info, Bet>,
    pub punter: UncheckedAccount<'info>,
    pub feed: Account<'info, PriceUpdateV2>,
    pub pot: Account<'info, TokenAccount>,
    #[account(constraint = purse.owner == bet.punter)]
    pub purse: Account<'info, TokenAccount>,
    pub token_program: Program<'info, Token>,
}

#[derive(Accounts)]
pub struct Expire<'info> {
    #[account(has_one = pot, has_one = feed, constraint = book.is_open)]
    pub book: Account<'info, Book>,
    #[account(mut, has_one = punter, has_one = book, close = punter)]
    pub bet: Account<'info, Bet>,
    pub punter: UncheckedAccount<'info>,
    pub feed: Account<'info, PriceUpdateV2>,
    pub pot: Account<'info, TokenAccount>,
    #[account(constraint = purse.owner == bet.punter)]
    pub purse: Account<'info, TokenAccount>,
    pub token_program: Program<'info, Token>,
}

#[account]
pub struct Bet {
    pub punter: Pubkey,
    pub book: Pubkey,
    pub size: u64,
    pub ends: i64,
}
