use anchor_lang::prelude::*;

#[program]
pub mod sample {
    use super::*;

    pub fn run_again(ctx: Context<Run>) -> Result<()> {
        require!(ctx.accounts.motion.ayes > 2, MotionError::Lost);
        ctx.accounts.motion.done = 1; // want `can be made again`
        ctx.accounts.run(ctx.remaining_accounts)
    }

    pub fn run_once(ctx: Context<Run>) -> Result<()> {
        require!(ctx.accounts.motion.ayes > 2 && ctx.accounts.motion.done == 0, MotionError::Lost);
        ctx.accounts.motion.done = 1;
        ctx.accounts.run(ctx.remaining_accounts)
    }
}

impl<'info> Run<'info> {
    fn run(&self, accounts: &[AccountInfo<'info>]) -> Result<()> {
        let call = Instruction { program_id: self.motion.callee, accounts: vec![], data: vec![] };
        invoke_signed(&call, accounts, &[&[b"council", &[255]]])
    }
}

#[derive(Accounts)]
pub struct Run<'info> {
    #[account(mut)]
    pub motion: Account<'info, Motion>,
}

#[account]
pub struct Motion {
    pub callee: Pubkey,
    pub ayes: u64,
    pub done: u8,
}
