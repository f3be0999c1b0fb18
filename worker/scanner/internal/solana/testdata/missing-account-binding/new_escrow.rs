use anchor_lang::prelude::*;

#[program]
pub mod sample {
    use super::*;

    pub fn found(ctx: Context<Found>) -> Result<()> {
        ctx.accounts.shop.mint = ctx.accounts.mint.key();
        Ok(())
    }

    pub fn pawn_anything(ctx: Context<PawnAnything>, n: u64) -> Result<()> {
        ctx.accounts.shop.pawned += n;
        pay_in(&ctx.accounts.wallet, &ctx.accounts.escrow, &ctx.accounts.user, n)
    }

    pub fn pawn(ctx: Context<Pawn>, n: u64) -> Result<()> {
        ctx.accounts.shop.pawned += n;
        pay_in(&ctx.accounts.wallet, &ctx.accounts.escrow, &ctx.accounts.user, n)
    }

    /// A feed that may be left unset is compared with the placeholder, which does not fix it.
    pub fn reprice(ctx: Context<Reprice>) -> Result<()> {
        if ctx.accounts.feed.key() != UNSET {
            ctx.accounts.shop.price = ctx.accounts.feed.price;
        }
        Ok(())
    }

    pub fn choose_feed(ctx: Context<ChooseFeed>) -> Result<()> {
        ctx.accounts.shop.feed = ctx.accounts.feed.key();
        Ok(())
    }
}

#[derive(Accounts)]
pub struct Found<'info> {
    #[account(init, payer = user, space = 999)]
    pub shop: Account<'info, Shop>,
    pub mint: Account<'info, Mint>,
    #[account(mut)]
    pub user: Signer<'info>,
}

#[derive(Accounts)]
pub struct PawnAnything<'info> {
    #[account(mut)]
    pub shop: Account<'info, Shop>,
    pub mint: Account<'info, Mint>, // want `shop.mint`
    #[account(init, payer = user, seeds = [user.key().as_ref()], bump, token::mint = mint, token::authority = shop)]
    pub escrow: Account<'info, TokenAccount>,
    #[account(mut)]
    pub wallet: Account<'info, TokenAccount>,
    #[account(mut)]
    pub user: Signer<'info>,
}

/// No instruction sets `shop.wallet`, so it names nothing.
#[derive(Accounts)]
pub struct Pawn<'info> {
    #[account(mut, has_one = mint)]
    pub shop: Account<'info, Shop>,
    pub mint: Account<'info, Mint>,
    #[account(init, payer = user, seeds = [user.key().as_ref()], bump, token::mint = mint, token::authority = shop)]
    pub escrow: Account<'info, TokenAccount>,
    #[account(mut)]
    pub wallet: Account<'info, TokenAccount>,
    #[account(mut)]
    pub user: Signer<'info>,
}

#[derive(Accounts)]
pub struct Reprice<'info> {
    #[account(mut)]
    pub shop: Account<'info, Shop>,
    pub feed: Account<'info, Quote>, // want `shop.feed`
}

#[derive(Accounts)]
pub struct ChooseFeed<'info> {
    #[account(mut)]
    pub shop: Account<'info, Shop>,
    pub feed: Account<'info, Quote>,
    #[account(address = KEEPER)]
    pub keeper: Signer<'info>,
}

#[account]
pub struct Shop {
    pub mint: Pubkey,
    pub feed: Pubkey,
    pub wallet: Pubkey,
    pub pawned: u64,
    pub price: u64,
}

#[account]
pub struct Quote {
    pub price: u64,
}

fn pay_in<'info>(from: &Account<'info, TokenAccount>, to: &Account<'info, TokenAccount>, by: &Signer, n: u64) -> Result<()> {
    let route = Transfer { from: from.to_account_info(), to: to.to_account_info(), authority: by.to_account_info() };
    token::transfer(CpiContext::new(token::ID, route), n)
}
