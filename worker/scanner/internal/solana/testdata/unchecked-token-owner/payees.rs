use anchor_lang::prelude::*;

pub fn withdraw(ctx: Context<Pay>, n: u64) -> Result<()> {
    let fee = n * ctx.accounts.pool.fee / 10_000;
    pay_out(&ctx.accounts.vault, &ctx.accounts.wallet, ctx.accounts.pool.to_account_info(), n - fee)?;
    pay_out(&ctx.accounts.vault, &ctx.accounts.till, ctx.accounts.pool.to_account_info(), fee) // want medium `withholds a fee`
}

pub fn withdraw_lamports(ctx: Context<Pay>, n: u64) -> Result<()> {
    let fee = n / 100;
    ctx.accounts.pool.sub_lamports(n)?;
    ctx.accounts.user.add_lamports(n - fee)?;
    ctx.accounts.member.add_lamports(fee) // want `withholds a fee`
}

pub fn withdraw_soundly(ctx: Context<Pay>, n: u64) -> Result<()> {
    let fee = n * ctx.accounts.pool.fee / 10_000;
    let till = &ctx.accounts.house;
    require_keys_eq!(till.owner, HOUSE);
    pay_out(&ctx.accounts.vault, &ctx.accounts.wallet, ctx.accounts.pool.to_account_info(), n - fee)?;
    pay_out(&ctx.accounts.vault, till, ctx.accounts.pool.to_account_info(), fee)
}

pub fn claim(ctx: Context<Claim>, n: u64, proof: Vec<[u8; 32]>) -> Result<()> {
    let leaf = hashv(&[ctx.accounts.member.key.as_ref(), &n.to_le_bytes()]);
    require!(tree::verify(proof, ctx.accounts.pool.root, leaf), DropError::Unlisted);
    pay_out(&ctx.accounts.vault, &ctx.accounts.purse, ctx.accounts.pool.to_account_info(), n) // want high `whoever sees the proof`
}

pub fn claim_soundly(ctx: Context<Claim>, n: u64, proof: Vec<[u8; 32]>) -> Result<()> {
    let leaf = hashv(&[ctx.accounts.member.key.as_ref(), &n.to_le_bytes()]);
    require!(tree::verify(proof, ctx.accounts.pool.root, leaf), DropError::Unlisted);
    require_keys_eq!(ctx.accounts.own.owner, ctx.accounts.member.key());
    pay_out(&ctx.accounts.vault, &ctx.accounts.own, ctx.accounts.pool.to_account_info(), n)
}

#[derive(Accounts)]
pub struct Pay<'info> {
    #[account(has_one = vault)]
    pub pool: Account<'info, Pool>,
    pub vault: Account<'info, TokenAccount>,
    pub wallet: Account<'info, TokenAccount>,
    pub till: Account<'info, TokenAccount>,
    pub house: Account<'info, TokenAccount>,
    pub member: UncheckedAccount<'info>,
    pub user: Signer<'info>,
}

#[derive(Accounts)]
pub struct Claim<'info> {
    #[account(has_one = vault)]
    pub pool: Account<'info, Pool>,
    #[account(init, payer = user, space = 8, seeds = [member.key().as_ref()], bump)]
    pub receipt: Account<'info, Receipt>,
    pub vault: Account<'info, TokenAccount>,
    pub purse: Account<'info, TokenAccount>,
    pub own: Account<'info, TokenAccount>,
    pub member: UncheckedAccount<'info>,
    pub user: Signer<'info>,
}

fn pay_out<'info>(from: &Account<'info, TokenAccount>, to: &Account<'info, TokenAccount>, by: AccountInfo<'info>, n: u64) -> Result<()> {
    let route = Transfer { from: from.to_account_info(), to: to.to_account_info(), authority: by };
    token::transfer(CpiContext::new_with_signer(token::ID, route, &[&[b"pool", by.key.as_ref(), &[255]]]), n)
}
