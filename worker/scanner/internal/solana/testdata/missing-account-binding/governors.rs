use anchor_lang::prelude::*;

pub fn open(ctx: Context<Open>, step: u16) -> Result<()> {
    ctx.accounts.tier.realm = ctx.accounts.realm.key();
    ctx.accounts.pool.realm = ctx.accounts.realm.key();
    Ok(())
}

pub fn set_fee(ctx: Context<SetFee>, fee: u16) -> Result<()> {
    ctx.accounts.pool.fee = fee;
    Ok(())
}

pub fn set_own_fee(ctx: Context<SetOwnFee>, fee: u16) -> Result<()> {
    ctx.accounts.pool.fee = fee;
    Ok(())
}

#[derive(Accounts)]
pub struct Open<'info> {
    pub realm: Account<'info, Realm>,
    #[account(init, payer = payer, space = 200)]
    pub tier: Account<'info, Tier>,
    #[account(init, payer = payer, space = 200)]
    pub pool: Account<'info, Pool>,
    pub payer: Signer<'info>,
}

#[derive(Accounts)]
pub struct SetFee<'info> {
    #[account(has_one = steward, constraint = tier.step == pool.step)]
    pub tier: Account<'info, Tier>, // want `never compares their .realm.`
    #[account(mut)]
    pub pool: Account<'info, Pool>,
    pub steward: Signer<'info>,
}

#[derive(Accounts)]
pub struct SetOwnFee<'info> {
    #[account(has_one = steward, constraint = tier.realm == pool.realm)]
    pub tier: Account<'info, Tier>,
    #[account(mut)]
    pub pool: Account<'info, Pool>,
    pub steward: Signer<'info>,
}

#[account]
pub struct Realm {}

#[account]
pub struct Tier {
    pub realm: Pubkey,
    pub steward: Pubkey,
    pub step: u16,
}

#[account]
pub struct Pool {
    pub realm: Pubkey,
    pub step: u16,
    pub fee: u16,
}
