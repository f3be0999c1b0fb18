use anchor_lang::prelude::*;

#[program]
pub mod sample {
    use super::*;

    pub fn open(ctx: Context<Open>) -> Result<()> {
        ctx.accounts.pot.bump = ctx.bumps.pot;
        Ok(())
    }

    pub fn through_the_system(ctx: Context<Pay>, n: u64) -> Result<()> {
        let call = system_instruction::transfer(&ctx.accounts.pot.key(), &ctx.accounts.user.key(), n);
        invoke_signed(&call, &[ctx.accounts.pot.to_account_info()], &[&[b"pot", &[ctx.accounts.pot.bump]]]) // want `holds data`
    }

    pub fn unsigned(ctx: Context<Pay>, n: u64) -> Result<()> {
        token::transfer(ctx.accounts.route(), n) // want `passes no seeds`
    }

    pub fn missigned(ctx: Context<Pay>, n: u64) -> Result<()> {
        token::transfer(ctx.accounts.route().with_signer(&[&[b"vault", &[ctx.accounts.pot.bump]]]), n) // want `not those of`
    }

    pub fn signed(ctx: Context<Pay>, n: u64) -> Result<()> {
        token::transfer(ctx.accounts.route().with_signer(&[&[b"pot", &[ctx.accounts.pot.bump]]]), n)
    }

    pub fn signed_if_needed(ctx: Context<Pay>, n: u64) -> Result<()> {
        let seeds = ctx.accounts.pot.seeds();
        let route = if seeds.is_empty() { ctx.accounts.route() } else { ctx.accounts.route().with_signer(seeds) };
        token::transfer(route, n)
    }

    pub fn stamp(ctx: Context<Stamp>) -> Result<()> {
        ctx.accounts.card.stamps += 1;
        Ok(())
    }
}

impl<'info> Pay<'info> {
    fn route(&self) -> CpiContext<'_, '_, '_, 'info, Transfer<'info>> {
        let route = Transfer { from: self.vault.to_account_info(), to: self.wallet.to_account_info(), authority: self.pot.to_account_info() };
        CpiContext::new(token::ID, route)
    }
}

#[derive(Accounts)]
pub struct Open<'info> {
    #[account(init, payer = user, space = 99, seeds = [b"pot"], bump)]
    pub pot: Account<'info, Pot>,
    #[account(init, payer = user, space = 99, seeds = [b"card"], bump)]
    pub card: Account<'info, Card>,
    pub user: Signer<'info>,
}

#[derive(Accounts)]
pub struct Pay<'info> {
    #[account(mut, seeds = [b"pot"], bump = pot.bump)]
    pub pot: Account<'info, Pot>,
    pub vault: Account<'info, TokenAccount>,
    pub wallet: Account<'info, TokenAccount>,
    pub user: Signer<'info>,
}

#[derive(Accounts)]
pub struct Stamp<'info> {
    #[account(mut, seeds = [b"card"], bump = card.bump)]
    pub card: Account<'info, Card>, // want `no instruction sets`
}

#[account]
pub struct Pot {
    pub bump: u8,
}

#[account]
pub struct Card {
    pub stamps: u8,
    pub bump: u8,
}
