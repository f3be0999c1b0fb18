use anchor_lang::prelude::*;

pub fn at_fixed_places(ctx: Context<Redeem>) -> Result<()> {
    let verify = load_instruction_at_checked(0, &ctx.accounts.sysvar)?;
    require_keys_eq!(verify.program_id, ed25519_program::ID);
    require!(verify.data[0] == 1 && verify.data.len() > 112, VoucherError::Forged); // want high `ignores its header`
    require!(&verify.data[16..48] == ISSUER.as_ref(), VoucherError::Forged);
    Ok(())
}

pub fn by_offsets_alone(ctx: Context<Redeem>) -> Result<()> {
    let verify = load_instruction_at_checked(0, &ctx.accounts.sysvar)?;
    require_keys_eq!(verify.program_id, ed25519_program::ID);
    let at = u16::from_le_bytes([verify.data[6], verify.data[7]]) as usize; // want `ignores its header`
    require!(&verify.data[at..at + 32] == ISSUER.as_ref(), VoucherError::Forged);
    Ok(())
}

pub fn with_the_header(ctx: Context<Redeem>) -> Result<()> {
    let verify = load_instruction_at_checked(0, &ctx.accounts.sysvar)?;
    require_keys_eq!(verify.program_id, ed25519_program::ID);
    require!(verify.data[..16] == HEADER, VoucherError::Forged);
    require!(&verify.data[16..48] == ISSUER.as_ref(), VoucherError::Forged);
    Ok(())
}

pub fn through_a_parser(ctx: Context<Redeem>) -> Result<()> {
    let verify = load_instruction_at_checked(0, &ctx.accounts.sysvar)?;
    require_keys_eq!(verify.program_id, ed25519_program::ID);
    require_keys_eq!(vouchers::parse(&verify.data)?.issuer, ISSUER);
    Ok(())
}

#[derive(Accounts)]
pub struct Redeem<'info> {
    pub sysvar: UncheckedAccount<'info>,
}
