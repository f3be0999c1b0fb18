use anchor_lang::prelude::*;

#[program]
pub mod sample {
    use super::*;

    pub fn receive_loosely(ctx: Context<ReceiveLoosely>) -> Result<()> {
        ctx.accounts.inbox.count += 1;
        Ok(())
    }

    pub fn receive(ctx: Context<Receive>) -> Result<()> {
        ctx.accounts.inbox.count += 1;
        Ok(())
    }

    /// The account that is compared with the stored address is the program that is called.
    pub fn relay(ctx: Context<Relay>) -> Result<()> {
        require_keys_eq!(ctx.accounts.callee.key(), ctx.accounts.inbox.handler);
        let call = Instruction { program_id: ctx.accounts.inbox.handler, accounts: vec![], data: vec![] };
        invoke(&call, &[])
    }
}

#[derive(Accounts)]
pub struct ReceiveLoosely<'info> {
    #[account(mut)]
    pub inbox: Account<'info, Inbox>,
    #[account(seeds = [b"sender"], bump, seeds::program = COURIER)]
    pub courier: UncheckedAccount<'info>, // want `pose as that program`
}

#[derive(Accounts)]
pub struct Receive<'info> {
    #[account(mut)]
    pub inbox: Account<'info, Inbox>,
    #[account(seeds = [b"sender"], bump, seeds::program = COURIER)]
    pub courier: Signer<'info>,
}

#[derive(Accounts)]
pub struct Relay<'info> {
    pub inbox: Account<'info, Inbox>,
    pub callee: UncheckedAccount<'info>,
}

#[account]
pub struct Inbox {
    pub handler: Pubkey,
    pub count: u64,
}
