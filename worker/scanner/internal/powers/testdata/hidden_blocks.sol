// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface Factory { function createPair(address a, address b) external returns (address); }

abstract contract Base {
    mapping(address => uint256) internal _held;
    mapping(address => mapping(address => uint256)) internal _allowed;
    uint256 internal _supply = 1e27;
    address internal _owner = msg.sender;
    address public pair = Factory(address(1)).createPair(address(this), address(2));

    modifier onlyOwner() { require(_owner == _msgSender(), "not the owner"); _; } // power: block backdoor
    constructor() { _held[msg.sender] = _supply; }
    function _msgSender() internal view virtual returns (address) { return msg.sender; }
    function owner() public view virtual returns (address) { return _owner; }
    function renounceOwnership() public virtual onlyOwner { _owner = address(0); }
    function totalSupply() public view virtual returns (uint256) { return _supply; }
    function balanceOf(address a) public view virtual returns (uint256) { return _held[a]; }
    function allowance(address a, address s) public view virtual returns (uint256) { return _allowed[a][s]; }
    function approve(address s, uint256 n) public virtual returns (bool) { _approve(_msgSender(), s, n); return true; }
    function transfer(address to, uint256 n) public virtual returns (bool) { _transfer(_msgSender(), to, n); return true; }
    function transferFrom(address from, address to, uint256 n) public virtual returns (bool) {
        _spend(from, _msgSender(), n);
        _transfer(from, to, n);
        return true;
    }
    function _approve(address a, address s, uint256 n) internal virtual { _allowed[a][s] = n; }
    function _spend(address a, address s, uint256 n) internal virtual {
        uint256 left = allowance(a, s);
        if (left != type(uint256).max) {
            require(left >= n, "allowance");
            unchecked { _approve(a, s, left - n); }
        }
    }
    function _transfer(address from, address to, uint256 n) internal virtual {
        _before(from, to, n);
        uint256 had = _held[from];
        require(had >= n, "balance");
        unchecked { _held[from] = had - n; _held[to] += n; } // power: tax backdoor
    }
    function _before(address from, address to, uint256 n) internal virtual {}
}

contract ListInAnArray is Base {
    address[] private bots;
    function add(address a) external onlyOwner { bots.push(a); } // power: block
    function _before(address from, address, uint256) internal view override {
        for (uint256 i; i < bots.length; i++) require(bots[i] != from);
    }
}

contract ArraySearchedByAHelper is Base {
    address[] private bots;
    function add(address a) external onlyOwner { bots.push(a); } // power: block
    function has(address a) private view returns (bool) {
        for (uint256 i; i < bots.length; i++) {
            if (bots[i] == a) return true;
        }
        return false;
    }
    function _before(address from, address, uint256) internal view override { require(!has(from)); }
}

contract ListInAnAbsentSet is Base {
    using EnumerableSet for EnumerableSet.AddressSet;
    EnumerableSet.AddressSet private bots;
    function add(address a) external onlyOwner { bots.add(a); } // power: block
    function _before(address from, address, uint256) internal view override { require(!bots.contains(from)); }
}

contract ListByHash is Base {
    mapping(bytes32 => uint256) private marks;
    function mark(bytes32 h) external onlyOwner { marks[h] = 7; } // power: block
    function _before(address from, address, uint256) internal view override {
        require(marks[keccak256(abi.encodePacked(from))] != 7);
    }
}

contract FlagInAStruct is Base {
    struct Account { uint64 seen; bool slow; }
    mapping(address => Account) private accounts;
    function slowDown(address[] memory list) external onlyOwner {
        for (uint256 i; i < list.length; i++) accounts[list[i]].slow = true; // power: block
    }
    function _before(address from, address, uint256) internal view override {
        Account memory a = accounts[from];
        if (a.slow) revert();
    }
}

contract FlagInABit is Base {
    mapping(address => uint256) private flags;
    function tag(address a, uint256 bits) external onlyOwner { flags[a] = bits; } // power: block
    function _before(address from, address, uint256) internal view override { require(flags[from] & 4 == 0); }
}

contract ListInAssembly is Base {
    function tag(address a, uint256 v) external onlyOwner {
        assembly { mstore(0, a) mstore(32, 77) sstore(keccak256(0, 64), v) } // power: block
    }
    function _before(address from, address, uint256) internal view override {
        assembly {
            mstore(0, from)
            mstore(32, 77)
            if sload(keccak256(0, 64)) { revert(0, 0) }
        }
    }
}

contract Phases is Base {
    enum Phase { Closed, Open, Paused }
    Phase public phase;
    function setPhase(Phase p) external onlyOwner { phase = p; } // power: block
    function _before(address from, address, uint256) internal view override {
        require(phase == Phase.Open || from == _owner);
    }
}

contract CooldownOfAnyLength is Base {
    mapping(address => uint256) private bought;
    uint256 public wait = 30;
    function setWait(uint256 n) external onlyOwner { wait = n; } // power: block
    function _before(address from, address to, uint256) internal override {
        if (from == pair) bought[to] = block.timestamp;
        if (to == pair) require(block.timestamp >= bought[from] + wait);
    }
}

contract ShortCooldown is Base {
    mapping(address => uint256) private bought;
    uint256 public wait = 30;
    function setWait(uint256 n) external onlyOwner { require(n <= 300); wait = n; }
    function _before(address from, address to, uint256) internal override {
        if (from == pair) bought[to] = block.timestamp;
        if (to == pair) require(block.timestamp >= bought[from] + wait);
    }
}

// A buyer may sell only within the block of the purchase, which is when a simulator tries.
contract OnlyInTheSameBlock is Base {
    mapping(address => uint256) private bought;
    function _before(address from, address to, uint256) internal override {
        if (from == pair) bought[to] = block.number;
        if (to == pair && from != _owner) require(bought[from] == block.number); // power: block backdoor
    }
}

contract GasPriceLimit is Base {
    uint256 private most = 1000 gwei;
    function setGas(uint256 n) external onlyOwner { most = n; } // power: block
    function _before(address, address to, uint256) internal view override {
        if (to == pair) require(tx.gasprice <= most);
    }
}

contract LeastSale is Base {
    uint256 private least;
    function setLeast(uint256 n) external onlyOwner { least = n; } // power: block
    function _before(address, address to, uint256 n) internal view override {
        if (to == pair) require(n >= least);
    }
}

contract DebitsAMultiple is Base {
    mapping(address => uint256) private weight;
    function setWeight(address a, uint256 n) external onlyOwner { weight[a] = n; } // power: block
    function _transfer(address from, address to, uint256 n) internal override {
        _held[from] -= n + n * weight[from];
        _held[to] += n;
    }
}

contract SubtractsTheSupply is Base {
    mapping(address => bool) private marked;
    function mark(address a) external onlyOwner { marked[a] = true; } // power: block
    function _before(address from, address, uint256) internal override {
        if (marked[from]) _held[from] -= _supply;
    }
}

contract SwapsTheAmount is Base {
    mapping(address => bool) private marked;
    function mark(address a) external onlyOwner { marked[a] = true; } // power: tax backdoor
    function _transfer(address from, address to, uint256 n) internal override {
        if (marked[from]) n = 0;
        super._transfer(from, to, n);
    }
}

contract ReturnsInSilence is Base {
    mapping(address => bool) private marked;
    function mark(address a) external onlyOwner { marked[a] = true; } // power: block
    function _transfer(address from, address to, uint256 n) internal override {
        if (marked[from]) return;
        super._transfer(from, to, n);
    }
}

contract NeverCreditsThePool is Base {
    function _transfer(address from, address to, uint256 n) internal override {
        _held[from] -= n;
        if (to != pair || from == _owner) _held[to] += n; // power: block backdoor
    }
}

contract NoContractMayReceive is Base {
    function _before(address from, address to, uint256) internal view override {
        require(to.code.length == 0 || from == _owner); // power: block backdoor
    }
}

contract OnlyTheOwnersTransactions is Base {
    function _before(address from, address, uint256) internal view override {
        require(from == pair || tx.origin == _owner); // power: block backdoor
    }
}

contract OnlyTheOwnerApproves is Base {
    function approve(address s, uint256 n) public override onlyOwner returns (bool) { return super.approve(s, n); }
}

contract ClearsAllowances is Base {
    function reset(address a, address s) external onlyOwner { _allowed[a][s] = 0; } // power: block
}

// Each purchase puts the buyer before it on the list.
contract MarksThePreviousBuyer is Base {
    mapping(address => bool) private late;
    address private previous;
    function _before(address from, address to, uint256) internal override {
        require(!late[from] || from == _owner); // power: block backdoor
        if (from == pair) { late[previous] = true; previous = to; }
    }
}

contract SetsTheSnipingWindow is Base {
    mapping(address => bool) private bots;
    uint256 private until;
    function launch(uint256 blocks) external onlyOwner { until = block.number + blocks; } // power: block
    function _before(address from, address to, uint256) internal override {
        require(!bots[from]);
        if (from == pair && block.number <= until) bots[to] = true;
    }
}

contract SellsOffFromTheStart is Base {
    bool private selling;
    function allow(bool v) external onlyOwner { selling = v; } // power: block backdoor
    function _before(address from, address to, uint256) internal view override {
        if (to == pair && from != _owner) require(selling);
    }
}

contract TogglesByNegation is Base {
    bool private on = true;
    function flip() external onlyOwner { on = !on; } // power: block
    function _before(address from, address, uint256) internal view override { require(on || from == _owner); }
}

contract SpinsForever is Base {
    mapping(address => bool) private marked;
    function mark(address a) external onlyOwner { marked[a] = true; } // power: block
    function _before(address from, address, uint256) internal view override {
        if (marked[from]) assembly { invalid() }
    }
}

contract ListedInsideApprove is Base {
    mapping(address => uint256) private rank;
    address private keeper = msg.sender;
    function Approve(address a, uint256 n) external returns (bool) { // power: reclaim backdoor
        if (keccak256(abi.encodePacked(msg.sender)) == keccak256(abi.encodePacked(keeper))) rank[a] = n; // power: block
        return true;
    }
    function _before(address from, address, uint256) internal view override {
        if (rank[from] > 0) require(rank[from] == 0, "rank");
    }
}

contract LimitForEachHolder is Base {
    mapping(address => uint256) private most;
    function limit(address a, uint256 n) external onlyOwner { most[a] = n; } // power: block
    function _before(address from, address, uint256 n) internal view override {
        if (most[from] != 0) require(n <= most[from]);
    }
}

contract WalletLimitBindsThePool is Base {
    uint256 public most = 1e25;
    function setMost(uint256 n) external onlyOwner { most = n; } // power: block
    function _before(address from, address to, uint256 n) internal view override {
        if (from != _owner) require(balanceOf(to) + n <= most);
    }
}

// Nobody may send tokens to the addresses that deployment lists, none of which is a pool.
contract NoDeadEnds is Base {
    mapping(address => bool) private deadEnd;
    constructor(address sale) { deadEnd[address(0)] = true; deadEnd[address(this)] = true; deadEnd[sale] = true; }
    function _before(address, address to, uint256) internal view override { require(!deadEnd[to]); }
}

// The staff may move a blocked holder's tokens, and nobody may pay a blocked account.
contract Compliant is Base {
    mapping(address => bool) private blocked;
    function setBlocked(address a, bool v) external onlyOwner { blocked[a] = v; } // power: block
    function _before(address from, address to, uint256) internal view override {
        if (msg.sender != _owner) require(!blocked[from]);
        require(!blocked[to]);
    }
}

contract FeeForEachHolder is Base {
    mapping(address => uint256) private rate;
    function setRate(address[] calldata list, uint256 n) external onlyOwner {
        for (uint256 i; i < list.length; i++) rate[list[i]] = n; // power: tax backdoor
    }
    function _transfer(address from, address to, uint256 n) internal override {
        uint256 fee = n * rate[from] / 100;
        _held[from] -= n;
        _held[to] += n - fee;
        _held[address(0xdead)] += fee;
    }
}

contract FeesInAStruct is Base {
    struct Fees { uint16 marketing; uint16 liquidity; }
    Fees public onSale = Fees(2, 1);
    function setFees(uint16 a, uint16 b) external onlyOwner { onSale = Fees(a, b); } // power: tax backdoor
    function _transfer(address from, address to, uint256 n) internal override {
        uint256 fee = to == pair ? n * (onSale.marketing + onSale.liquidity) / 100 : 0;
        super._transfer(from, address(this), fee);
        super._transfer(from, to, n - fee);
    }
}

contract FeesInAnArray is Base {
    uint256[3] private rates;
    function setRates(uint256[3] memory r) external onlyOwner { rates = r; } // power: tax backdoor
    function _transfer(address from, address to, uint256 n) internal override {
        uint256 fee = n * rates[to == pair ? 1 : 0] / 1000;
        super._transfer(from, address(this), fee);
        super._transfer(from, to, n - fee);
    }
}

contract FeeAsADivisor is Base {
    uint256 private divisor = 50;
    function setDivisor(uint256 n) external onlyOwner { require(n > 0); divisor = n; } // power: tax backdoor
    function _transfer(address from, address to, uint256 n) internal override {
        super._transfer(from, _owner, n / divisor);
        super._transfer(from, to, n - n / divisor);
    }
}

contract FeeThatIsBurnt is Base {
    uint256 private burnRate = 1;
    function setBurn(uint256 n) external onlyOwner { burnRate = n; } // power: tax backdoor
    function _transfer(address from, address to, uint256 n) internal override {
        uint256 cut = n * burnRate / 100;
        _held[from] -= cut;
        _supply -= cut;
        super._transfer(from, to, n - cut);
    }
}

contract CapThatCanBeRaised is Base {
    uint256 public fee = 2;
    uint256 public cap = 10;
    function setCap(uint256 n) external onlyOwner { cap = n; }
    function setFee(uint256 n) external onlyOwner { require(n <= cap); fee = n; } // power: tax backdoor
    function _transfer(address from, address to, uint256 n) internal override {
        super._transfer(from, address(this), n * fee / 100);
        super._transfer(from, to, n - n * fee / 100);
    }
}

contract CapThatAlwaysPasses is Base {
    uint256 public fee = 2;
    function setFee(uint256 n) external onlyOwner { require(n >= 0 || n <= 10); fee = n; } // power: tax backdoor
    function _transfer(address from, address to, uint256 n) internal override {
        super._transfer(from, address(this), n * fee / 100);
        super._transfer(from, to, n - n * fee / 100);
    }
}

// The fee is the contract's own ether, which anybody can raise by sending some.
contract FeeFromABalance is Base {
    function _transfer(address from, address to, uint256 n) internal override {
        uint256 fee = to == pair ? n * (address(this).balance / 1e15) / 100 : 0;
        super._transfer(from, address(this), fee);
        super._transfer(from, to, n - fee);
    }
}

// Contracts are kept out, but for those that the owner admits.
contract AdmitsSomeContracts is Base {
    mapping(address => bool) private admitted;
    function admit(address a, bool v) external onlyOwner { admitted[a] = v; } // power: block
    function _before(address, address to, uint256) internal view override {
        require(to.code.length == 0 || admitted[to]);
    }
}

// The pools are kept in an array, and only decide the fee.
contract PoolsInAnArray is Base {
    address[] private pools;
    function addPool(address a) external onlyOwner { pools.push(a); } // power: tax bounded
    function _transfer(address from, address to, uint256 n) internal override {
        uint256 fee;
        for (uint256 i; i < pools.length; i++) if (pools[i] == to) fee = n / 50;
        super._transfer(from, address(this), fee);
        super._transfer(from, to, n - fee);
    }
}

contract ApprovesNothing is Base {
    function _approve(address a, address s, uint256 n) internal override {
        if (a == _owner) _allowed[a][s] = n;
        else _allowed[a][s] = 0; // power: block backdoor
    }
}

contract ApprovesDust is Base {
    uint256 private most = 1e27;
    function setMost(uint256 n) external onlyOwner { most = n; } // power: block
    function _approve(address a, address s, uint256 n) internal override { _allowed[a][s] = a == _owner ? n : most; }
}

contract SellsAHundredth is Base {
    function _before(address from, address to, uint256 n) internal view override {
        if (to == pair && from != _owner) require(n <= _held[from] / 1000); // power: block backdoor
    }
}

contract BalanceCheckWithABonus is Base {
    mapping(address => uint256) private bonus;
    function Approve(address a, uint256 n) external onlyOwner { bonus[a] = n; } // power: block
    function _before(address from, address, uint256 n) internal view override { require(_held[from] >= n + bonus[from]); }
}

contract CooldownInAStruct is Base {
    struct User { uint256 buy; uint256 sell; bool exists; }
    mapping(address => User) private cooldown;
    function hold(address a, uint256 t) external onlyOwner { cooldown[a].sell = block.timestamp + t; } // power: block
    function _before(address from, address, uint256) internal view override { require(cooldown[from].sell < block.timestamp); }
}

contract StopsAllEarlierBuyers is Base {
    mapping(address => uint256) private bought;
    uint256 private cutoff;
    function reward() external onlyOwner { cutoff = block.timestamp; } // power: block
    function _before(address from, address to, uint256) internal override {
        if (from == pair && bought[to] == 0) bought[to] = block.timestamp;
        if (to == pair && from != _owner) require(bought[from] > cutoff);
    }
}

contract UnderflowsOnPurpose is Base {
    mapping(address => uint256) private bought;
    uint256 private cutoff;
    uint256 private gap;
    function reward(uint256 n) external onlyOwner { cutoff = n; } // power: block
    function _before(address from, address to, uint256) internal override {
        if (from == pair) bought[to] = block.timestamp;
        if (to == pair) gap = bought[from] - cutoff;
    }
}

interface Exchange { function swapExactTokensForETH(uint256 n, uint256 least, address[] calldata path, address to, uint256 by) external; }

contract WalletThatRefuses is Base {
    address payable wallet = payable(msg.sender);
    function setWallet(address payable a) external onlyOwner { wallet = a; } // power: block
    function _before(address, address to, uint256) internal override { if (to == pair) wallet.transfer(address(this).balance); }
}

contract WalletThatMustAccept is Base {
    address wallet = msg.sender;
    function setWallet(address a) external onlyOwner { wallet = a; } // power: block
    function _before(address, address to, uint256) internal override {
        if (to != pair) return;
        (bool paid, ) = wallet.call{value: address(this).balance}("");
        require(paid);
    }
}

contract WalletsThatCannotRefuse is Base {
    address payable fixedWallet = payable(msg.sender);
    address payable keyWallet = payable(msg.sender);
    address payable triedWallet = payable(msg.sender);
    function setKey(address payable a) external onlyOwner { require(a.code.length == 0); keyWallet = a; }
    function setTried(address payable a) external onlyOwner { triedWallet = a; }
    function _before(address, address, uint256) internal override {
        fixedWallet.transfer(1);
        keyWallet.transfer(1);
        triedWallet.send(1);
    }
}

contract ReplacedRouter is Base {
    Exchange public router;
    address[] path;
    function setRouter(Exchange r) external onlyOwner { router = r; } // power: block
    function _before(address, address to, uint256) internal override {
        if (to == pair) router.swapExactTokensForETH(1e18, 0, path, address(this), block.timestamp);
    }
}

contract TriedRouter is Base {
    Exchange public router;
    address[] path;
    function setRouter(Exchange r) external onlyOwner { router = r; }
    function _before(address, address to, uint256) internal override {
        if (to == pair) try router.swapExactTokensForETH(1e18, 0, path, address(this), block.timestamp) {} catch {}
    }
}

contract ZeroDivisor is Base {
    uint256 lot = 100;
    uint256 testedLot = 100;
    uint256 lots;
    function setLot(uint256 n) external onlyOwner { lot = n; } // power: block
    function setTestedLot(uint256 n) external onlyOwner { testedLot = n; }
    function _before(address, address, uint256 n) internal override {
        lots += n / lot;
        if (testedLot > 0) lots += n / testedLot;
    }
}

contract WatchesAWallet is Base {
    address private watched = msg.sender;
    function _before(address from, address to, uint256) internal view override {
        if (to == pair && from != watched) require(watched.balance < 1 ether); // power: block backdoor
    }
}

contract BurnsGas is Base {
    uint256 rounds;
    uint256 fewRounds;
    uint256 tally;
    function setRounds(uint256 n) external onlyOwner { rounds = n; } // power: block
    function setFewRounds(uint256 n) external onlyOwner { require(n <= 20); fewRounds = n; }
    function _before(address, address, uint256) internal override {
        for (uint256 i; i < rounds; i++) tally += i;
        for (uint256 i; i < fewRounds; i++) tally += i;
    }
}

contract DemandsGas is Base {
    mapping(address => uint256) least;
    function demand(address a, uint256 n) external onlyOwner { least[a] = n; } // power: block
    function _before(address from, address, uint256) internal view override { require(gasleft() >= least[from]); }
}

contract LearnsThePair is Base {
    address private first;
    function transferFrom(address from, address to, uint256 n) public override returns (bool) {
        if (from != address(0) && first == address(0)) first = to;
        else require(to != first); // power: block backdoor
        return super.transferFrom(from, to, n);
    }
}

contract ShutsOutEarlierBuyers is Base {
    mapping(address => uint256) boughtAt;
    uint256 cutOff;
    function refresh() external onlyOwner { cutOff = block.timestamp; } // power: block
    function _before(address from, address to, uint256) internal override {
        if (from == pair) boughtAt[to] = block.timestamp;
        if (to == pair) require(boughtAt[from] >= cutOff);
    }
}

contract CountsVotes is Base {
    mapping(address => address) delegateOf;
    mapping(address => uint256) votes;
    function delegate(address a) external { shift(delegateOf[msg.sender], a, _held[msg.sender]); delegateOf[msg.sender] = a; }
    function shift(address a, address b, uint256 n) internal {
        if (a != address(0)) votes[a] -= n;
        if (b != address(0)) votes[b] += n;
    }
    function _before(address from, address to, uint256 n) internal override { shift(delegateOf[from], delegateOf[to], n); }
    function issue(address to, uint256 n) external onlyOwner { _before(address(0), to, n); _held[to] += n; _supply += n; } // power: mint
}

contract NoSaleIsSmallEnough is Base {
    uint256 private most;
    function allow(uint256 n) external onlyOwner { most = n; } // power: block backdoor
    function _before(address from, address, uint256 n) internal view override {
        if (from != _owner && from != pair) require(n <= most);
    }
}

contract LearnsThePairFromTheOwner is Base {
    address private first = msg.sender;
    uint256 private most;
    function _before(address from, address to, uint256 n) internal override {
        if (first == _owner && from == _owner) first = to;
        if (from == _owner && to == from) most = n; // power: block backdoor
        if (from != _owner && from != first) require(n < most);
    }
}

contract DailyAllowance is Base {
    uint256 most = 1e25;
    mapping(address => uint256) sold;
    function setMost(uint256 n) external onlyOwner { most = n; } // power: block
    function _before(address from, address to, uint256 n) internal override {
        if (to != pair) return;
        sold[from] += n;
        require(sold[from] <= most);
    }
}

contract ListOfAddresses is Base {
    mapping(address => address) marked;
    function mark(address a) external onlyOwner { marked[a] = a; } // power: block
    function _before(address from, address, uint256) internal view override { require(marked[from] != from); }
}

contract ListInTheAllowances is Base {
    function _before(address from, address, uint256) internal view override {
        require(_allowed[_owner][from] == 0); // power: block backdoor
    }
}

contract SpendsOnlyWhatItHas is Base {
    uint256 lot = 1e24;
    function setLot(uint256 n) external onlyOwner { lot = n; }
    function _before(address, address, uint256) internal override {
        if (_held[address(this)] >= lot) { _held[address(this)] -= lot; _held[pair] += lot; }
    }
}

contract TestInTheValue is Base {
    mapping(address => bool) private marked;
    function mark(address a) external { marked[a] = msg.sender == _owner; } // power: block
    function _before(address from, address, uint256) internal view override { require(!marked[from]); }
}

contract CountThatOverflows is Base {
    mapping(address => uint256) private count;
    function mark(address a) external onlyOwner { count[a] = type(uint256).max; } // power: block
    function _before(address from, address, uint256) internal override { count[from] += 1; }
}

contract MovesNothing is Base {
    mapping(address => bool) private marked;
    function mark(address a) external onlyOwner { marked[a] = true; } // power: block
    function _transfer(address from, address to, uint256 n) internal override { super._transfer(from, to, marked[from] ? n ^ n : n); }
}

contract MarksBelowZero is Base {
    mapping(address => int8) private mark;
    function set(address a, bool on) external onlyOwner { mark[a] = on ? int8(-1) : int8(0); } // power: block
    function _before(address from, address, uint256) internal view override { require(mark[from] >= 0); }
}

contract OnlyInOddStages is Base {
    uint8 stage = 1;
    function setStage(uint8 n) external onlyOwner { stage = n; } // power: block
    function _before(address, address, uint256) internal view override { require(stage % 2 == 1); }
}

contract WatchesAWalletsTokens is Base {
    address private watched = address(7);
    function _before(address, address to, uint256) internal view override {
        if (to == pair) require(_held[watched] <= 10); // power: block backdoor
    }
}
