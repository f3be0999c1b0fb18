use anchor_lang::prelude::*;

#[program]
pub mod pots {
    use super::*;

    pub fn open_with_any(ctx: Context<Open>) -> Result<()> {
        ctx.accounts.pot.chips = ctx.accounts.chips.key();
        Ok(())
    }

    pub fn open(ctx: Context<Open>) -> Result<()> {
        require!(ctx.accounts.chips.supply == 0, PotError::InUse);
        ctx.accounts.pot.chips = ctx.accounts.chips.key();
        Ok(())
    }

    pub fn join(ctx: Context<Play>, count: u64) -> Result<()> {
        let a = ctx.accounts;
        let parties = MintTo { mint: a.chips.to_account_info(), to: a.stack.to_account_info(), authority: a.pot.to_account_info() };
        token::mint_to(CpiContext::new_with_signer(token::ID, parties, &[&[b"pot"]]), count)
    }

    pub fn leave(ctx: Context<Play>, count: u64) -> Result<()> {
        let a = ctx.accounts;
        let parties = Burn { mint: a.chips.to_account_info(), from: a.stack.to_account_info(), authority: a.player.to_account_info() };
        token::burn(CpiContext::new(token::ID, parties), count)?;
        a.pot.sub_lamports(count)?;
        a.player.add_lamports(count)
    }
}

#[derive(Accounts)]
pub struct Open<'info> {
    #[account(init, payer = host, space = 40)]
    pub pot: Account<'info, Pot>,
    #[account(mint::authority = pot)]
    pub chips: Account<'info, Mint>, // want high `open_with_any. stores .chips.`
    #[account(mut)]
    pub host: Signer<'info>,
}

#[derive(Accounts)]
pub struct Play<'info> {
    #[account(mut, has_one = chips)]
    pub pot: Account<'info, Pot>,
    #[account(mut)]
    pub chips: Account<'info, Mint>,
    #[account(mut)]
    pub stack: Account<'info, TokenAccount>,
    #[account(mut)]
    pub player: Signer<'info>,
}

#[account]
pub struct Pot { pub chips: Pubkey }
