use anchor_lang::prelude::*;

pub fn counted(ctx: Context<Act>) -> Result<()> {
    let board = &ctx.accounts.board;
    let mut ayes = 0;
    for voter in ctx.remaining_accounts.iter() { // want high `several times`
        if voter.is_signer && board.seats.contains(voter.key) {
            ayes += 1;
        }
    }
    require!(ayes >= board.threshold, TooFew);
    Ok(())
}

pub fn nested(ctx: Context<Act>) -> Result<()> {
    let board = &ctx.accounts.board;
    let mut ayes = 0;
    for voter in ctx.remaining_accounts.iter() { // want high `several times`
        for seat in board.seats.iter() {
            if seat == voter.key && voter.is_signer {
                ayes = ayes.checked_add(1).unwrap();
            }
        }
    }
    require!(ayes >= board.threshold, TooFew);
    Ok(())
}

pub fn filtered(ctx: Context<Act>) -> Result<()> {
    let board = &ctx.accounts.board;
    let voters = ctx.remaining_accounts;
    let ayes = voters.iter().filter(|v| v.is_signer && board.seats.contains(v.key)).count(); // want high `several times`
    require_gte!(ayes, board.threshold);
    Ok(())
}

pub fn by_length(ctx: Context<Act>) -> Result<()> {
    let board = &ctx.accounts.board;
    require!(ctx.remaining_accounts.len() >= board.threshold, TooFew);
    for voter in ctx.remaining_accounts { // want high `several times`
        require!(voter.is_signer, Unsigned);
        require!(board.seats.iter().any(|seat| seat == voter.key), Stranger);
    }
    Ok(())
}

pub fn by_seat(ctx: Context<Act>) -> Result<()> {
    let board = &ctx.accounts.board;
    let mut ayes = 0;
    for seat in board.seats.iter() {
        if ctx.remaining_accounts.iter().any(|v| v.is_signer && v.key == seat) {
            ayes += 1;
        }
    }
    require!(ayes >= board.threshold, TooFew);
    Ok(())
}

pub fn found_by_seat(ctx: Context<Act>) -> Result<()> {
    let board = &ctx.accounts.board;
    let mut ayes = 0;
    for seat in board.seats.iter() {
        if let Some(voter) = ctx.remaining_accounts.iter().find(|v| v.key == seat) {
            require!(voter.is_signer, Unsigned);
            ayes += 1;
        }
    }
    require!(ayes >= board.threshold, TooFew);
    Ok(())
}

pub fn marked(ctx: Context<Act>) -> Result<()> {
    let board = &ctx.accounts.board;
    let mut voted = [false; 16];
    let mut ayes = 0;
    for voter in ctx.remaining_accounts.iter() {
        let at = board.seats.iter().position(|seat| seat == voter.key).unwrap();
        if voter.is_signer && !voted[at] {
            voted[at] = true;
            ayes += 1;
        }
    }
    require!(ayes >= board.threshold, TooFew);
    Ok(())
}

pub fn bitmap(ctx: Context<Act>) -> Result<()> {
    let board = &ctx.accounts.board;
    let mut mask = 0u32;
    let mut ayes = 0;
    for voter in ctx.remaining_accounts.iter() {
        let at = board.seats.iter().position(|seat| seat == voter.key).unwrap();
        if voter.is_signer && mask & (1 << at) == 0 {
            mask += 1 << at;
            ayes += 1;
        }
    }
    require!(ayes >= board.threshold, TooFew);
    Ok(())
}

pub fn listed(ctx: Context<Act>) -> Result<()> {
    let board = &ctx.accounts.board;
    let mut past = vec![];
    let mut ayes = 0;
    for voter in ctx.remaining_accounts.iter() {
        if voter.is_signer && board.seats.contains(voter.key) && !past.contains(voter.key) {
            past.push(*voter.key);
            ayes += 1;
        }
    }
    require!(ayes >= board.threshold, TooFew);
    Ok(())
}

pub fn cursor(ctx: Context<Act>) -> Result<()> {
    let board = &ctx.accounts.board;
    let mut rest = board.seats.iter();
    let mut ayes = 0;
    for voter in ctx.remaining_accounts.iter() {
        if voter.is_signer && rest.any(|seat| seat == voter.key) {
            ayes += 1;
        }
    }
    require!(ayes >= board.threshold, TooFew);
    Ok(())
}

pub fn recorded(ctx: Context<Act>) -> Result<()> {
    let board = &ctx.accounts.board;
    let mut ayes = 0;
    for voter in ctx.remaining_accounts.iter() {
        if voter.is_signer && board.seats.contains(voter.key) {
            board.record(voter.key)?;
            ayes += 1;
        }
    }
    require!(ayes >= board.threshold, TooFew);
    Ok(())
}

pub fn vetted_first(ctx: Context<Act>) -> Result<()> {
    let board = &ctx.accounts.board;
    vet(ctx.remaining_accounts)?;
    let mut ayes = 0;
    for voter in ctx.remaining_accounts.iter() {
        if voter.is_signer && board.seats.contains(voter.key) {
            ayes += 1;
        }
    }
    require!(ayes >= board.threshold, TooFew);
    Ok(())
}

pub fn anyone_will_do(ctx: Context<Act>) -> Result<()> {
    let board = &ctx.accounts.board;
    let mut ayes = 0;
    for voter in ctx.remaining_accounts.iter() {
        if voter.is_signer && board.seats.contains(voter.key) {
            ayes += 1;
        }
    }
    require!(ayes > 0, TooFew);
    Ok(())
}

pub fn vetted_by_the_caller(ctx: Context<Act>) -> Result<()> {
    let board = &ctx.accounts.board;
    for (i, a) in ctx.remaining_accounts.iter().enumerate() {
        for b in &ctx.remaining_accounts[..i] {
            require!(a.key != b.key, Twice);
        }
    }
    carry(board, ctx.remaining_accounts)?;
    Ok(())
}

fn carry(board: &Board, voters: &[AccountInfo]) -> Result<()> {
    require!(voters.len() >= board.threshold, TooFew);
    for voter in voters {
        require!(voter.is_signer && board.seats.contains(voter.key), Stranger);
    }
    Ok(())
}

#[derive(Accounts)]
pub struct Act<'info> {
    #[account(mut)]
    board: Account<'info, Board>,
}

#[account]
pub struct Board {
    seats: Vec<Pubkey>,
    threshold: usize,
}
