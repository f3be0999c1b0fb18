use anchor_lang::prelude::*;

pub fn mark(ctx: Context<Mark>) -> Result<()> {
    let reserve = &mut ctx.accounts.reserve;
    reserve.price = match reserve.terms.spare_feed {
        None => 0,
        Some(_) => ctx.accounts.spare_feed.value,
    };
    // Being kept apart from one account does not tie the float to another.
    require_keys_neq!(reserve.float, ctx.accounts.keeper.key());
    reserve.cash = ctx.accounts.float.lamports();
    Ok(())
}

pub fn mark_own(ctx: Context<MarkOwn>) -> Result<()> {
    let given = Terms { spare_feed: Some(ctx.accounts.spare_feed.key()) };
    require!(given == ctx.accounts.reserve.terms, ReserveError::Foreign);
    ctx.accounts.reserve.price = ctx.accounts.spare_feed.value;
    Ok(())
}

#[derive(Accounts)]
pub struct Mark<'info> {
    #[account(mut)]
    pub reserve: Account<'info, Reserve>,
    pub spare_feed: Account<'info, Quote>, // want `with .reserve.terms.spare_feed.`
    pub float: UncheckedAccount<'info>, // want `with .reserve.float.`
    pub depot: Account<'info, Depot>, // want `with .reserve.depot.`
    pub keeper: Signer<'info>,
}

#[derive(Accounts)]
pub struct MarkOwn<'info> {
    #[account(mut)]
    pub reserve: Account<'info, Reserve>,
    pub spare_feed: Account<'info, Quote>,
}

#[account]
pub struct Reserve {
    pub terms: Terms,
    pub float: Pubkey,
    pub depot: [u8; 32],
    pub price: u64,
    pub cash: u64,
}

pub struct Terms {
    pub spare_feed: Option<Pubkey>,
}
