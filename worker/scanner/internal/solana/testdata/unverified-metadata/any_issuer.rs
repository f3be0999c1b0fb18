use anchor_lang::prelude::*;

pub fn admit_any(ctx: Context<Admit>) -> Result<()> {
    let about = Metadata::from_account_info(&ctx.accounts.about)?;
    require_keys_eq!(about.mint, ctx.accounts.pass.key());
    require!(about.collection.ok_or(Stranger)?.verified, Stranger); // want `never by whom`
    ctx.accounts.hall.guests += 1;
    Ok(())
}

pub fn admit(ctx: Context<Admit>) -> Result<()> {
    let about = Metadata::from_account_info(&ctx.accounts.about)?;
    require_keys_eq!(about.mint, ctx.accounts.pass.key());
    let series = about.collection.ok_or(Stranger)?;
    require!(series.verified && series.key == ctx.accounts.hall.series, Stranger);
    ctx.accounts.hall.guests += 1;
    Ok(())
}

#[derive(Accounts)]
pub struct Admit<'info> {
    #[account(mut)]
    pub hall: Account<'info, Hall>,
    pub pass: Account<'info, Mint>,
    pub about: UncheckedAccount<'info>,
}
