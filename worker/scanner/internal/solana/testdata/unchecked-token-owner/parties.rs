use anchor_lang::prelude::*;

#[program]
pub mod sample {
    use super::*;

    pub fn bid(ctx: Context<Bid>, n: u64) -> Result<()> {
        let route = Transfer { from: ctx.accounts.bidder.to_account_info(), to: ctx.accounts.lot.to_account_info() };
        system_program::transfer(CpiContext::new(system_program::ID, route), n)?;
        let stake = ctx.accounts.lot.stake;
        ctx.accounts.lot.sub_lamports(stake)?;
        ctx.accounts.outbid.add_lamports(stake)?; // want `take the refund`
        ctx.accounts.lot.leader = ctx.accounts.bidder.key();
        ctx.accounts.lot.stake = n;
        Ok(())
    }

    pub fn hand_over_loosely(ctx: Context<HandOver>) -> Result<()> {
        pay_out(&ctx.accounts.escrow, &ctx.accounts.prize, ctx.accounts.lot.to_account_info(), 1) // want `lot.leader`
    }

    pub fn hand_over(ctx: Context<HandOver>) -> Result<()> {
        require_keys_eq!(ctx.accounts.wallet.owner, ctx.accounts.lot.leader);
        pay_out(&ctx.accounts.escrow, &ctx.accounts.wallet, ctx.accounts.lot.to_account_info(), 1)
    }

    pub fn deliver_loosely(ctx: Context<Deliver>, receiver: Pubkey, n: u64) -> Result<()> {
        emit!(Delivered { receiver });
        pay_out(&ctx.accounts.vault, &ctx.accounts.inbox, ctx.accounts.vault.to_account_info(), n) // want `given the address`
    }

    pub fn deliver(ctx: Context<Deliver>, receiver: Pubkey, n: u64) -> Result<()> {
        require_keys_eq!(ctx.accounts.inbox.owner, receiver);
        pay_out(&ctx.accounts.vault, &ctx.accounts.inbox, ctx.accounts.vault.to_account_info(), n)
    }

    /// A fee that is left out only when it is 0 is still every caller's to pay.
    pub fn list(ctx: Context<List>, n: u64) -> Result<()> {
        pay_in(&ctx.accounts.source, &ctx.accounts.vault, &ctx.accounts.seller, n)?;
        if ctx.accounts.house.fee > 0 {
            pay_in(&ctx.accounts.source, &ctx.accounts.till, &ctx.accounts.seller, ctx.accounts.house.fee)?; // want `fee as settled`
        }
        Ok(())
    }
}

#[derive(Accounts)]
pub struct Bid<'info> {
    #[account(mut)]
    pub lot: Account<'info, Lot>,
    #[account(mut)]
    pub outbid: UncheckedAccount<'info>,
    #[account(mut)]
    pub bidder: Signer<'info>,
}

#[derive(Accounts)]
pub struct HandOver<'info> {
    #[account(mut, has_one = escrow, close = house)]
    pub lot: Account<'info, Lot>,
    #[account(mut, address = HOUSE)]
    pub house: UncheckedAccount<'info>,
    #[account(mut)]
    pub escrow: Account<'info, TokenAccount>,
    #[account(mut)]
    pub wallet: Account<'info, TokenAccount>,
    #[account(mut)]
    pub prize: Account<'info, TokenAccount>,
    pub crank: Signer<'info>,
}

#[derive(Accounts)]
pub struct Deliver<'info> {
    #[account(mut, address = VAULT)]
    pub vault: Account<'info, TokenAccount>,
    #[account(mut)]
    pub inbox: Account<'info, TokenAccount>,
    #[account(address = COURIER)]
    pub courier: Signer<'info>,
}

#[derive(Accounts)]
pub struct List<'info> {
    pub house: Account<'info, House>,
    #[account(mut, address = VAULT)]
    pub vault: Account<'info, TokenAccount>,
    #[account(mut)]
    pub source: Account<'info, TokenAccount>,
    #[account(mut)]
    pub till: Account<'info, TokenAccount>,
    pub seller: Signer<'info>,
}

#[account]
pub struct Lot {
    pub leader: Pubkey,
    pub escrow: Pubkey,
    pub stake: u64,
}

#[account]
pub struct House {
    pub fee: u64,
}

fn pay_in<'info>(from: &Account<'info, TokenAccount>, to: &Account<'info, TokenAccount>, by: &Signer, n: u64) -> Result<()> {
    let route = Transfer { from: from.to_account_info(), to: to.to_account_info(), authority: by.to_account_info() };
    token::transfer(CpiContext::new(token::ID, route), n)
}

fn pay_out<'info>(from: &Account<'info, TokenAccount>, to: &Account<'info, TokenAccount>, by: AccountInfo<'info>, n: u64) -> Result<()> {
    let route = Transfer { from: from.to_account_info(), to: to.to_account_info(), authority: by };
    token::transfer(CpiContext::new_with_signer(token::ID, route, &[&[b"pool", by.key.as_ref(), &[255]]]), n)
}
