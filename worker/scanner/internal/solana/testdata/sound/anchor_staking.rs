use anchor_lang::prelude::*;
use anchor_lang::system_program::{self, Allocate, Assign};
use anchor_spl::token_interface::{self, Mint, TokenAccount, TokenInterface, TransferChecked};

#[program]
pub mod staking {
    use super::*;

    /// Anyone may open a pool, and governs the one they open.
    pub fn create_pool(ctx: Context<CreatePool>, rate: u64) -> Result<()> {
        **ctx.accounts.pool = Pool {
            authority: ctx.accounts.authority.key(),
            mint: ctx.accounts.mint.key(),
            vault: ctx.accounts.vault.key(),
            bump: ctx.bumps.pool,
            rate,
            ..Default::default()
        };
        Ok(())
    }

    pub fn propose_authority(ctx: Context<Govern>, successor: Pubkey) -> Result<()> {
        ctx.accounts.pool.pending_authority = Some(successor);
        Ok(())
    }

    pub fn accept_authority(ctx: Context<Accept>) -> Result<()> {
        let pool = &mut ctx.accounts.pool;
        let pending = pool.pending_authority.take().ok_or(StakeError::NothingPending)?;
        require_keys_eq!(pending, ctx.accounts.successor.key());
        pool.authority = pending;
        Ok(())
    }

    pub fn initialize_rewards(ctx: Context<Govern>, rate: u64) -> Result<()> {
        ctx.accounts.pool.rate = rate;
        ctx.accounts.pool.total_rewards = 0;
        Ok(())
    }

    pub fn stake(ctx: Context<Move>, amount: u64) -> Result<()> {
        require_gt!(amount, 0);
        let accounts = ctx.accounts;
        let before = accounts.vault.amount;
        token_interface::transfer_checked(
            CpiContext::new(accounts.token_program.to_account_info(), accounts.route(true)),
            amount,
            accounts.mint.decimals,
        )?;
        accounts.vault.reload()?;
        let received = accounts.vault.amount.saturating_sub(before);
        accounts.stake.owner = accounts.owner.key();
        accounts.stake.pool = accounts.pool.key();
        accounts.stake.settle(accounts.pool.rate)?;
        accounts.stake.amount = accounts.stake.amount.checked_add(received).ok_or(StakeError::Overflow)?;
        accounts.pool.total_staked = accounts.pool.total_staked.checked_add(received).ok_or(StakeError::Overflow)?;
        emit!(Staked { owner: accounts.owner.key(), amount: received });
        Ok(())
    }

    pub fn unstake(ctx: Context<Move>, amount: u64) -> Result<()> {
        let accounts = ctx.accounts;
        accounts.stake.settle(accounts.pool.rate)?;
        accounts.pool.total_staked = accounts.pool.total_staked.checked_sub(amount).ok_or(StakeError::Overflow)?;
        accounts.stake.amount = accounts.stake.amount.checked_sub(amount).ok_or(StakeError::Overflow)?;
        let mint = accounts.pool.mint;
        let seeds: &[&[u8]] = &[b"pool", mint.as_ref(), &[accounts.pool.bump]];
        let signers = [seeds];
        let cpi = CpiContext::new_with_signer(accounts.token_program.to_account_info(), accounts.route(false), &signers);
        token_interface::transfer_checked(cpi, amount, accounts.mint.decimals)
    }

    /// A crank: anyone may bring anyone's rewards up to date.
    pub fn accrue(ctx: Context<Accrue>) -> Result<()> {
        ctx.accounts.stake.settle(ctx.accounts.pool.rate)
    }

    /// A crank: the rent of an empty stake goes back to its owner.
    pub fn close_empty(_ctx: Context<CloseEmpty>) -> Result<()> {
        Ok(())
    }

    /// A crank: fees go to the treasury that the pool names.
    pub fn collect_fees(ctx: Context<CollectFees>) -> Result<()> {
        let fees = std::mem::take(&mut ctx.accounts.pool.fees);
        ctx.accounts.pool.sub_lamports(fees)?;
        ctx.accounts.treasury.add_lamports(fees)?;
        Ok(())
    }

    pub fn claim_airdrop(ctx: Context<Claim>, amount: u64, proof: Vec<[u8; 32]>) -> Result<()> {
        let mut node = keccak::hashv(&[ctx.accounts.claimant.key.as_ref(), &amount.to_le_bytes()]).0;
        for sibling in proof {
            node = keccak::hashv(&[&node.min(sibling), &node.max(sibling)]).0;
        }
        require!(node == ctx.accounts.pool.root, StakeError::BadProof);
        ctx.accounts.pool.sub_lamports(amount)?;
        ctx.accounts.claimant.add_lamports(amount)?;
        Ok(())
    }

    /// The holder of a position's NFT acts for the position.
    pub fn set_range(ctx: Context<ByNft>, lower: i32) -> Result<()> {
        ctx.accounts.position.lower = lower;
        Ok(())
    }

    pub fn slash(ctx: Context<Slash>, amount: u64) -> Result<()> {
        let keeper = ctx.accounts.keeper.key();
        let allowed = ctx.accounts.pool.keepers.iter().position(|k| *k == keeper).is_some();
        if !allowed && keeper != ctx.accounts.pool.authority {
            return err!(StakeError::Denied);
        }
        ctx.accounts.stake.settle(ctx.accounts.pool.rate)?;
        ctx.accounts.stake.amount = ctx.accounts.stake.amount.saturating_sub(amount);
        ctx.accounts.pool.total_staked = ctx.accounts.pool.total_staked.saturating_sub(amount);
        Ok(())
    }

    pub fn donate(ctx: Context<Donate>, amount: u64, note: String) -> Result<()> {
        let ix = system_instruction::transfer(ctx.accounts.donor.key, &ctx.accounts.pool.key(), amount);
        program::invoke(&ix, &[ctx.accounts.donor.to_account_info(), ctx.accounts.pool.to_account_info()])?;
        ctx.accounts.pool.last_note = note;
        Ok(())
    }
}

#[derive(Accounts)]
pub struct CreatePool<'info> {
    #[account(init, payer = payer, space = 8 + Pool::INIT_SPACE, seeds = [b"pool", mint.key().as_ref()], bump)]
    pub pool: Box<Account<'info, Pool>>,
    #[account(init_if_needed, payer = payer, associated_token::mint = mint, associated_token::authority = pool)]
    pub vault: Box<InterfaceAccount<'info, TokenAccount>>,
    pub mint: Box<InterfaceAccount<'info, Mint>>,
    /// CHECK: only recorded
    pub authority: UncheckedAccount<'info>,
    #[account(mut)]
    pub payer: Signer<'info>,
    pub token_program: Interface<'info, TokenInterface>,
    pub system_program: Program<'info, System>,
}

#[derive(Accounts)]
pub struct Govern<'info> {
    #[account(mut)]
    pub pool: Account<'info, Pool>,
    #[account(address = pool.authority @ StakeError::Denied)]
    pub authority: Signer<'info>,
}

#[derive(Accounts)]
pub struct Accept<'info> {
    #[account(mut)]
    pub pool: Account<'info, Pool>,
    pub successor: Signer<'info>,
}

#[derive(Accounts)]
pub struct Move<'info> {
    #[account(mut, seeds = [b"pool", mint.key().as_ref()], bump = pool.bump, has_one = vault, has_one = mint)]
    pub pool: Account<'info, Pool>,
    #[account(init_if_needed, payer = owner, space = 8 + Stake::INIT_SPACE, seeds = [pool.key().as_ref(), owner.key().as_ref()], bump)]
    pub stake: Account<'info, Stake>,
    #[account(mut)]
    pub vault: InterfaceAccount<'info, TokenAccount>,
    #[account(mut, token::mint = mint)]
    pub wallet: InterfaceAccount<'info, TokenAccount>,
    pub mint: InterfaceAccount<'info, Mint>,
    #[account(mut)]
    pub owner: Signer<'info>,
    pub token_program: Interface<'info, TokenInterface>,
    pub system_program: Program<'info, System>,
}

impl<'info> Move<'info> {
    fn route(&self, inward: bool) -> TransferChecked<'info> {
        let (from, to, authority) = if inward {
            (&self.wallet, &self.vault, self.owner.to_account_info())
        } else {
            (&self.vault, &self.wallet, self.pool.to_account_info())
        };
        TransferChecked { from: from.to_account_info(), mint: self.mint.to_account_info(), to: to.to_account_info(), authority }
    }
}

#[derive(Accounts)]
pub struct Accrue<'info> {
    pub pool: Account<'info, Pool>,
    #[account(mut, has_one = pool, has_one = owner, seeds = [pool.key().as_ref(), owner.key().as_ref()], bump)]
    pub stake: Account<'info, Stake>,
    /// CHECK: only a seed
    pub owner: UncheckedAccount<'info>,
}

#[derive(Accounts)]
pub struct CloseEmpty<'info> {
    #[account(mut, close = owner, has_one = owner, constraint = stake.amount == 0)]
    pub stake: Account<'info, Stake>,
    #[account(mut)]
    pub owner: SystemAccount<'info>,
}

#[derive(Accounts)]
pub struct CollectFees<'info> {
    #[account(mut, has_one = treasury)]
    pub pool: Account<'info, Pool>,
    #[account(mut)]
    pub treasury: SystemAccount<'info>,
}

#[derive(Accounts)]
pub struct Claim<'info> {
    #[account(mut)]
    pub pool: Account<'info, Pool>,
    #[account(init, payer = claimant, space = 8, seeds = [b"claim", pool.key().as_ref(), claimant.key().as_ref()], bump)]
    pub receipt: Account<'info, Receipt>,
    #[account(mut)]
    pub claimant: Signer<'info>,
    pub system_program: Program<'info, System>,
}

#[derive(Accounts)]
pub struct ByNft<'info> {
    #[account(mut)]
    pub position: Account<'info, Position>,
    #[account(constraint = nft.mint == position.nft_mint, constraint = nft.amount == 1, token::authority = holder)]
    pub nft: InterfaceAccount<'info, TokenAccount>,
    pub holder: Signer<'info>,
}

#[derive(Accounts)]
pub struct Slash<'info> {
    #[account(mut)]
    pub pool: Account<'info, Pool>,
    #[account(mut, has_one = pool)]
    pub stake: Account<'info, Stake>,
    pub keeper: Signer<'info>,
}

#[derive(Accounts)]
pub struct Donate<'info> {
    #[account(mut)]
    pub pool: Account<'info, Pool>,
    #[account(mut)]
    pub donor: Signer<'info>,
    pub system_program: Program<'info, System>,
}

#[account]
#[derive(Default, InitSpace)]
pub struct Pool {
    pub authority: Pubkey,
    pub pending_authority: Option<Pubkey>,
    pub keepers: [Pubkey; 4],
    pub mint: Pubkey,
    pub vault: Pubkey,
    pub treasury: Pubkey,
    pub total_staked: u64,
    pub rate: u64,
    pub bump: u8,
}

#[account]
pub struct Stake {
    pub owner: Pubkey,
    pub pool: Pubkey,
    pub amount: u64,
}

#[account]
pub struct Position {
    pub creator: Pubkey,
    pub nft_mint: Pubkey,
    pub lower: i32,
}

impl Stake {
    fn settle(&mut self, rate: u64) -> Result<()> {
        let now = Clock::get()?.unix_timestamp;
        let elapsed = u128::try_from(now - self.updated_at).unwrap_or(0);
        self.rewards += (elapsed * self.amount as u128 * rate as u128 / SCALE) as u64;
        self.updated_at = now - now % ACCRUAL_STEP;
        Ok(())
    }
}
