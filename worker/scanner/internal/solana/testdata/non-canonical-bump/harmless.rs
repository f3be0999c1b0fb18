use anchor_lang::prelude::*;

// The record keeps the bump of its authority, so it has only ever one.
pub fn create(ctx: Context<Create>, nonce: u8) -> Result<()> {
    let seeds = [ctx.accounts.pool.key().as_ref(), &[nonce]];
    require_keys_eq!(ctx.accounts.voice.key(), Pubkey::create_program_address(&seeds, &crate::ID)?); // want low `nonce`
    ctx.accounts.pool.nonce = nonce;
    Ok(())
}

#[derive(Accounts)]
pub struct Create<'info> {
    #[account(zero)]
    pub pool: Account<'info, Pool>,
    pub voice: UncheckedAccount<'info>,
}

#[derive(Accounts)]
#[instruction(nonce: u8)]
pub struct Relay<'info> {
    #[account(seeds = [b"voice"], bump = nonce, seeds::program = RELAY)] // want low `nonce`
    pub voice: Signer<'info>,
}
