use anchor_lang::prelude::*;

#[program]
pub mod sample {
    use super::*;

    pub fn run_all(ctx: Context<RunAll>, calls: Vec<Call>) -> Result<()> {
        for call in calls {
            let callee = &ctx.remaining_accounts[call.program as usize];
            let next = Instruction { program_id: callee.key(), accounts: vec![], data: call.data };
            invoke_signed(&next, ctx.remaining_accounts, &[&[b"runner", &[255]]])?; // want medium `whichever program`
        }
        Ok(())
    }
}

#[derive(Accounts)]
pub struct RunAll {}
