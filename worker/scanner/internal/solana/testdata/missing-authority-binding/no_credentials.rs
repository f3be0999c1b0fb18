use anchor_lang::prelude::*;
use spl_token::state::Account as Holding;

#[program]
pub mod example {
    pub fn empty_till(ctx: Context<Porter>, amount: u64) -> Result<()> {
        require_keys_eq!(ctx.accounts.cloakroom.porter, ctx.accounts.porter.key());
        pay(ctx.accounts, amount)
    }

    // That the money goes to the signer's own token account gives them no claim to it.
    pub fn help_yourself(ctx: Context<Porter>, amount: u64) -> Result<()> {
        pay(ctx.accounts, amount)
    }

    // Absent code that reads a further account is no test of who is calling.
    pub fn retag(ctx: Context<Retag>, tag: u64) -> Result<()> {
        feeds::inspect(&ctx.remaining_accounts[0])?;
        ctx.accounts.cloakroom.tag = tag; // want `records its .porter.`
        Ok(())
    }
}

fn pay(accounts: &Porter, amount: u64) -> Result<()> {
    let bag = Holding::unpack(&accounts.bag.data.borrow())?;
    require_keys_eq!(bag.owner, accounts.porter.key());
    require_keys_eq!(accounts.bag.key(), get_associated_token_address(accounts.porter.key, &COIN));
    let call = spl_token::instruction::transfer(
        &spl_token::ID, accounts.till.key, accounts.bag.key, &accounts.cloakroom.key(), &[], amount,
    )?;
    Ok(invoke_signed(&call, &[], &[&[b"cloakroom"]])?) // want `help_yourself. pays out`
}

#[derive(Accounts)]
pub struct Porter<'info> {
    #[account(has_one = till)]
    pub cloakroom: Account<'info, Cloakroom>,
    pub porter: Signer<'info>,
    pub till: UncheckedAccount<'info>,
    pub bag: UncheckedAccount<'info>,
}

#[derive(Accounts)]
pub struct Retag<'info> {
    #[account(mut)]
    pub cloakroom: Account<'info, Cloakroom>,
    pub porter: Signer<'info>,
}

#[account]
pub struct Cloakroom {
    pub porter: Pubkey,
    pub till: Pubkey,
    pub tag: u64,
}
