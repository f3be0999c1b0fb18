use anchor_lang::prelude::*;

#[program]
pub mod sample {
    use super::*;

    /// Another macro than #[account] may put no tag before the fields.
    pub fn stamp(ctx: Context<Stamp>) -> Result<()> {
        ctx.accounts.mark.done = true;
        Ok(())
    }

    /// Bytes that are copied into a buffer are changed there, and a field writes itself to its argument.
    pub fn describe(ctx: Context<Describe>) -> Result<()> {
        let mut label = [0; 64];
        label[..32].copy_from_slice(&ctx.accounts.shelf.title);
        label[32..].copy_from_slice(&ctx.accounts.shelf.author);
        ctx.accounts.shelf.title.write(&mut Vec::new())?;
        set_return_data(&label);
        Ok(())
    }

    /// A shelf signs for the box that one of its own loans names.
    pub fn give_back(ctx: Context<GiveBack>) -> Result<()> {
        let route = Transfer { from: ctx.accounts.locker.to_account_info(), to: ctx.accounts.wallet.to_account_info(), authority: ctx.accounts.shelf.to_account_info() };
        let seeds = [b"shelf", ctx.accounts.shelf.mint.as_ref(), &[ctx.accounts.shelf.bump]];
        token::transfer(CpiContext::new_with_signer(token::ID, route, &[&seeds]), 1)
    }

    /// The program takes tokens as the caller's delegate, into an account at its own address.
    pub fn pull(ctx: Context<Pull>, n: u64) -> Result<()> {
        let route = Transfer { from: ctx.accounts.source.to_account_info(), to: ctx.accounts.custody.to_account_info(), authority: ctx.accounts.delegate.to_account_info() };
        token::transfer(CpiContext::new_with_signer(token::ID, route, &[&[b"delegate", &[255]]]), n)
    }

    /// A wrapper reads a balance only to fill in a call that the caller could make themselves.
    pub fn repay_all(ctx: Context<RepayAll>) -> Result<()> {
        let balance = Account::unpack(&ctx.accounts.purse.data.borrow())?.amount;
        let call = Instruction { program_id: LENDER, accounts: vec![], data: balance.to_le_bytes().to_vec() };
        invoke(&call, &[ctx.accounts.purse.to_account_info(), ctx.accounts.user.to_account_info()])
    }

    /// The endpoint, which is absent, fails unless it has verified the message.
    pub fn deliver(ctx: Context<Deliver>, parcel: Parcel) -> Result<()> {
        endpoint::clear(ctx.remaining_accounts, Receipt { id: parcel.id, amount: parcel.amount })?;
        pay_out(&ctx.accounts.vault, &ctx.accounts.inbox, ctx.accounts.depot.to_account_info(), parcel.amount)
    }

    /// What is left goes where the depot says, and a claim with a proof to the claimant, under the same name.
    pub fn sweep(ctx: Context<Sweep>) -> Result<()> {
        pay_out(&ctx.accounts.vault, &ctx.accounts.to, ctx.accounts.depot.to_account_info(), ctx.accounts.vault.amount)
    }

    pub fn claim(ctx: Context<Claim>, n: u64, path: Path) -> Result<()> {
        require!(hashv(&[ctx.accounts.user.key().as_ref(), &n.to_le_bytes(), &path]) == ctx.accounts.depot.root, ShelfError::Unproved);
        pay_out(&ctx.accounts.vault, &ctx.accounts.to, ctx.accounts.depot.to_account_info(), n)
    }

    /// Anybody may send a creator what lies at the address derived from theirs.
    pub fn collect(ctx: Context<Collect>) -> Result<()> {
        let route = Transfer { from: ctx.accounts.jar.to_account_info(), to: ctx.accounts.creator.to_account_info() };
        let call = CpiContext::new_with_signer(system_program::ID, route, &[&[ctx.accounts.creator.key.as_ref(), &[255]]]);
        system_program::transfer(call, ctx.accounts.jar.lamports())
    }

    /// A crank's reward is the depot's own figure, and a deposit is too small to flip a sign.
    pub fn take_stock(ctx: Context<TakeStock>) -> Result<()> {
        pay_out(&ctx.accounts.vault, &ctx.accounts.wallet, ctx.accounts.depot.to_account_info(), ctx.accounts.depot.tip)
    }

    pub fn store(ctx: Context<Store>, amount: u64) -> Result<()> {
        ctx.accounts.depot.net = ctx.accounts.depot.net.checked_add(amount as i64).unwrap();
        pay_in(&ctx.accounts.wallet, &ctx.accounts.vault, &ctx.accounts.user, amount)
    }

    /// A flash loan goes wherever the borrower likes.
    pub fn lend(ctx: Context<Lend>, n: u64) -> Result<()> {
        let next = load_instruction_at_checked(1, &ctx.accounts.instructions)?;
        require!(next.program_id == crate::ID && next.data[8..16] == n.to_le_bytes(), ShelfError::Unpaid);
        pay_out(&ctx.accounts.vault, &ctx.accounts.wallet, ctx.accounts.depot.to_account_info(), n)
    }

    /// Whoever holds the token account that the depot names may name another. A lone seed is no bump.
    pub fn redirect(ctx: Context<Redirect>, seed: [u8; 32]) -> Result<()> {
        require_keys_eq!(Pubkey::create_program_address(&[&seed], &crate::ID)?, ctx.accounts.depot.key());
        ctx.accounts.depot.sink = ctx.accounts.next.key();
        Ok(())
    }

    /// Each entry of the header is cut out and decoded.
    pub fn attest(ctx: Context<Attest>) -> Result<()> {
        let proof = load_instruction_at_checked(0, &ctx.accounts.instructions)?;
        require_keys_eq!(proof.program_id, secp256k1_program::ID);
        for i in 0..proof.data[0] as usize {
            let start = 1 + i * 11;
            let entry = Offsets::deserialize(&mut &proof.data[start..start + 11])?;
            require!(entry.key_index == 0 && entry.message_index == 0, ShelfError::Elsewhere);
        }
        Ok(())
    }
}

#[derive(Accounts)]
pub struct Stamp<'info> {
    #[account(init, payer = user, space = 1, seeds = [user.key().as_ref()], bump)]
    pub mark: Account<'info, Mark>,
    #[account(mut)]
    pub user: Signer<'info>,
}

#[derive(Accounts)]
pub struct Describe<'info> {
    pub shelf: Account<'info, Shelf>,
}

#[derive(Accounts)]
pub struct GiveBack<'info> {
    pub shelf: Account<'info, Shelf>,
    #[account(mut, has_one = shelf, has_one = locker, has_one = user, close = user)]
    pub loan: Account<'info, Loan>,
    #[account(mut)]
    pub locker: Account<'info, TokenAccount>,
    #[account(mut)]
    pub wallet: Account<'info, TokenAccount>,
    #[account(mut)]
    pub user: Signer<'info>,
}

#[derive(Accounts)]
pub struct Pull<'info> {
    #[account(mut)]
    pub source: UncheckedAccount<'info>,
    #[account(mut, seeds = [b"custody"], bump)]
    pub custody: Account<'info, TokenAccount>,
    #[account(seeds = [b"delegate"], bump)]
    pub delegate: UncheckedAccount<'info>,
}

#[derive(Accounts)]
pub struct RepayAll<'info> {
    #[account(mut)]
    pub purse: UncheckedAccount<'info>,
    pub user: Signer<'info>,
}

#[derive(Accounts)]
#[instruction(parcel: Parcel)]
pub struct Deliver<'info> {
    #[account(has_one = vault)]
    pub depot: Account<'info, Depot>,
    #[account(mut)]
    pub vault: Account<'info, TokenAccount>,
    #[account(mut, associated_token::authority = receiver)]
    pub inbox: Account<'info, TokenAccount>,
    #[account(address = parcel.receiver)]
    pub receiver: UncheckedAccount<'info>,
    #[account(mut)]
    pub payer: Signer<'info>,
}

#[derive(Accounts)]
pub struct Sweep<'info> {
    #[account(has_one = vault)]
    pub depot: Account<'info, Depot>,
    #[account(mut)]
    pub vault: Account<'info, TokenAccount>,
    #[account(mut, address = depot.sink)]
    pub to: Account<'info, TokenAccount>,
}

#[derive(Accounts)]
pub struct Claim<'info> {
    #[account(has_one = vault)]
    pub depot: Account<'info, Depot>,
    #[account(mut)]
    pub vault: Account<'info, TokenAccount>,
    #[account(mut, token::authority = user)]
    pub to: Account<'info, TokenAccount>,
    #[account(init, payer = user, space = 1, seeds = [user.key().as_ref()], bump)]
    pub mark: Account<'info, Mark>,
    #[account(mut)]
    pub user: Signer<'info>,
}

#[derive(Accounts)]
pub struct Lend<'info> {
    #[account(has_one = vault)]
    pub depot: Account<'info, Depot>,
    #[account(mut)]
    pub vault: Account<'info, TokenAccount>,
    #[account(mut)]
    pub wallet: Account<'info, TokenAccount>,
    pub instructions: UncheckedAccount<'info>,
    pub user: Signer<'info>,
}

#[derive(Accounts)]
pub struct Redirect<'info> {
    #[account(mut, has_one = sink)]
    pub depot: Account<'info, Depot>,
    #[account(constraint = sink.owner == user.key())]
    pub sink: Account<'info, TokenAccount>,
    pub next: UncheckedAccount<'info>,
    pub user: Signer<'info>,
}

#[derive(Accounts)]
pub struct Collect<'info> {
    #[account(mut, seeds = [creator.key().as_ref()], bump)]
    pub jar: SystemAccount<'info>,
    #[account(mut)]
    pub creator: UncheckedAccount<'info>,
}

#[derive(Accounts)]
pub struct TakeStock<'info> {
    #[account(has_one = vault)]
    pub depot: Account<'info, Depot>,
    #[account(init, payer = crank, space = 1, seeds = [depot.key().as_ref()], bump)]
    pub mark: Account<'info, Mark>,
    #[account(mut)]
    pub vault: Account<'info, TokenAccount>,
    #[account(mut)]
    pub wallet: Account<'info, TokenAccount>,
    #[account(mut)]
    pub crank: Signer<'info>,
}

#[derive(Accounts)]
pub struct Store<'info> {
    #[account(mut, has_one = vault)]
    pub depot: Account<'info, Depot>,
    #[account(mut)]
    pub vault: Account<'info, TokenAccount>,
    #[account(mut)]
    pub wallet: Account<'info, TokenAccount>,
    pub user: Signer<'info>,
}

#[account]
pub struct Depot {
    pub admin: Pubkey,
    pub vault: Pubkey,
    pub sink: Pubkey,
    pub root: Hash,
    pub tip: u64,
    pub net: i64,
}

#[derive(Accounts)]
pub struct Attest<'info> {
    pub instructions: UncheckedAccount<'info>,
}

#[untagged_account]
pub struct Mark {
    pub done: bool,
}

#[account]
pub struct Shelf {
    pub mint: Pubkey,
    pub title: Title,
    pub author: Title,
    pub bump: u8,
}

#[account]
pub struct Loan {
    pub shelf: Pubkey,
    pub locker: Pubkey,
    pub user: Pubkey,
}

fn pay_in<'info>(from: &Account<'info, TokenAccount>, to: &Account<'info, TokenAccount>, by: &Signer, n: u64) -> Result<()> {
    let route = Transfer { from: from.to_account_info(), to: to.to_account_info(), authority: by.to_account_info() };
    token::transfer(CpiContext::new(token::ID, route), n)
}

fn pay_out<'info>(from: &Account<'info, TokenAccount>, to: &Account<'info, TokenAccount>, by: AccountInfo<'info>, n: u64) -> Result<()> {
    let route = Transfer { from: from.to_account_info(), to: to.to_account_info(), authority: by };
    token::transfer(CpiContext::new_with_signer(token::ID, route, &[&[b"pool", by.key.as_ref(), &[255]]]), n)
}
