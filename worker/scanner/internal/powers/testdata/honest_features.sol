// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface Factory { function createPair(address a, address b) external returns (address); }

abstract contract Base {
    mapping(address => uint256) internal _held;
    mapping(address => mapping(address => uint256)) internal _allowed;
    uint256 internal _supply = 1e27;
    address internal _owner = msg.sender;
    address public pair = Factory(address(1)).createPair(address(this), address(2));

    modifier onlyOwner() { require(_owner == _msgSender(), "not the owner"); _; }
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
        unchecked { _held[from] = had - n; _held[to] += n; }
    }
    function _before(address from, address to, uint256 n) internal virtual {}
}

interface Router {
    function swapExactTokensForETHSupportingFeeOnTransferTokens(uint256, uint256, address[] calldata, address, uint256) external;
}
interface Token {
    function balanceOf(address a) external view returns (uint256);
    function transfer(address to, uint256 n) external returns (bool);
    function transferFrom(address from, address to, uint256 n) external returns (bool);
}

// What was sent to the token by mistake is nobody's deposit.
contract Rescues is Base {
    receive() external payable {}
    function rescueEther() external onlyOwner { payable(msg.sender).transfer(address(this).balance); }
    function rescue(Token t) external onlyOwner { t.transfer(msg.sender, t.balanceOf(address(this))); }
    function rescueOwn() external onlyOwner { _transfer(address(this), msg.sender, balanceOf(address(this))); }
}

contract BurnsWithConsent is Base {
    function burn(uint256 n) external onlyOwner { _held[msg.sender] -= n; _supply -= n; }
    function burnFrom(address a, uint256 n) external onlyOwner { _spend(a, msg.sender, n); _held[a] -= n; _supply -= n; }
}

contract Permits is Base {
    mapping(address => uint256) public nonces;
    function permit(address a, address s, uint256 n, uint256 until, uint8 v, bytes32 r, bytes32 z) external {
        require(block.timestamp <= until);
        bytes32 digest = keccak256(abi.encodePacked("\x19\x01", keccak256(abi.encode(a, s, n, nonces[a]++, until))));
        require(ecrecover(digest, v, r, z) == a && a != address(0));
        _approve(a, s, n);
    }
}

contract Delegates is Base {
    mapping(address => address) public delegates;
    mapping(address => uint256) public votes;
    mapping(address => uint256) public nonces;
    function delegateBySig(address to, uint256 nonce, uint8 v, bytes32 r, bytes32 z) external {
        address signer = ecrecover(keccak256(abi.encodePacked("\x19\x01", to, nonce)), v, r, z);
        require(nonce == nonces[signer]++);
        votes[delegates[signer]] -= _held[signer];
        votes[to] += _held[signer];
        delegates[signer] = to;
    }
    function _before(address from, address to, uint256 n) internal override {
        votes[delegates[from]] -= n;
        votes[delegates[to]] += n;
    }
}

contract OpensAtABlock is Base {
    uint256 public openedAt;
    function open() external onlyOwner { require(openedAt == 0); openedAt = block.number; } // power: block bounded
    function _before(address from, address, uint256) internal view override { require(openedAt != 0 || from == _owner); }
}

contract OpensWhenThePoolIsNamed is Base {
    address public pool;
    function setPool(address a) external onlyOwner { require(pool == address(0)); pool = a; } // power: block bounded
    function _before(address from, address, uint256) internal view override {
        if (pool == address(0)) require(from == _owner);
    }
}

contract OpensOnce is Base {
    bool public open;
    function setOpen(bool v) external onlyOwner { require(!open); open = v; } // power: block bounded
    function _before(address from, address, uint256) internal view override { require(open || from == _owner); }
}

contract LimitThatOnlyRises is Base {
    uint256 public most = 1e25;
    function raise(uint256 n) external onlyOwner { require(n >= most); most = n; } // power: block bounded
    function _before(address from, address, uint256 n) internal view override { require(n <= most || from == _owner); }
}

contract LimitInPercent is Base {
    uint256 public percent = 2;
    function setPercent(uint256 n) external onlyOwner { if (n < 1 || n > 100) revert(); percent = n; } // power: block bounded
    function _before(address from, address, uint256 n) internal view override {
        if (from != _owner && n > totalSupply() * percent / 100) revert();
    }
}

contract LimitsOnlyPurchases is Base {
    uint256 public most = 1e25;
    function setMost(uint256 n) external onlyOwner { most = n; }
    function _before(address from, address to, uint256 n) internal view override {
        if (from == pair) require(balanceOf(to) + n <= most);
    }
}

contract OneTradeABlock is Base {
    mapping(address => uint256) private last;
    bool public guarded = true;
    function guard(bool v) external onlyOwner { guarded = v; }
    function _before(address from, address to, uint256) internal override {
        if (!guarded) return;
        address trader = from == pair ? to : from;
        require(last[trader] != block.number);
        last[trader] = block.number;
    }
}

contract FeeThatDecays is Base {
    uint256 private born = block.timestamp;
    function rate() public view returns (uint256) {
        if (block.timestamp < born + 1 minutes) return 90;
        if (block.timestamp < born + 10 minutes) return 20;
        return 1;
    }
    function _transfer(address from, address to, uint256 n) internal override {
        uint256 fee = n * rate() / 100;
        super._transfer(from, address(this), fee);
        super._transfer(from, to, n - fee);
    }
}

contract FeeInBasisPoints is Base {
    uint16 public constant MOST = 500;
    uint16 public buy;
    uint16 public sell;
    error TooHigh();
    modifier modest(uint16 n) { if (n > MOST) revert TooHigh(); _; }
    constructor(uint16 b, uint16 s) { buy = b; sell = s; }
    function setFees(uint16 b, uint16 s) external onlyOwner modest(b) modest(s) { buy = b; sell = s; } // power: tax bounded
    function _transfer(address from, address to, uint256 n) internal override {
        uint256 fee = n * (to == pair ? sell : from == pair ? buy : 0) / 10_000;
        super._transfer(from, address(this), fee);
        super._transfer(from, to, n - fee);
    }
}

// Each part has a setter of its own, and each setter caps the sum.
contract FeeInParts is Base {
    uint256 public marketing = 2;
    uint256 public liquidity = 1;
    uint256 public total = 3;
    function setMarketing(uint256 n) external onlyOwner { marketing = n; update(); }
    function setLiquidity(uint256 n) external onlyOwner { liquidity = n; update(); }
    function update() private { total = marketing + liquidity; require(total <= 25); } // power: tax bounded
    function _transfer(address from, address to, uint256 n) internal override {
        uint256 fee = n * total / 100;
        super._transfer(from, address(this), fee);
        super._transfer(from, to, n - fee);
    }
}

// The shares say who gets the fee, and not how large it is.
contract FeeSplitByShares is Base {
    uint256 public teamShare = 1;
    uint256 public fundShare = 1;
    address public team = address(7);
    function setShares(uint256 a, uint256 b) external onlyOwner { teamShare = a; fundShare = b; } // power: tax bounded
    function _transfer(address from, address to, uint256 n) internal override {
        uint256 fee = n * 3 / 100;
        uint256 forTeam = fee * teamShare / (teamShare + fundShare);
        super._transfer(from, team, forTeam);
        super._transfer(from, address(this), fee - forTeam);
        super._transfer(from, to, n - fee);
    }
}

contract FeesInACappedArray is Base {
    uint16[3] public rates;
    function setRates(uint16 a, uint16 b, uint16 c) external onlyOwner {
        require(a <= 2500 && b <= 2500 && c <= 2500);
        rates = [a, b, c]; // power: tax bounded
    }
    function _transfer(address from, address to, uint256 n) internal override {
        uint256 fee = n * rates[to == pair ? 1 : 0] / 10_000;
        super._transfer(from, address(this), fee);
        super._transfer(from, to, n - fee);
    }
}

contract FeesInACappedStruct is Base {
    struct Fees { uint256 marketing; uint256 liquidity; }
    Fees public fees = Fees(2, 1);
    function setFees(Fees calldata f) external onlyOwner { require(f.marketing + f.liquidity <= 10); fees = f; } // power: tax bounded
    function _transfer(address from, address to, uint256 n) internal override {
        Fees memory f = fees;
        uint256 fee = n * (f.marketing + f.liquidity) / 100;
        super._transfer(from, address(this), fee);
        super._transfer(from, to, n - fee);
    }
}

contract Tracker {
    address public token = msg.sender;
    mapping(address => uint256) public shares;
    function setShare(address a, uint256 n) external { require(msg.sender == token); shares[a] = n; }
}

// The other contract is one that the token creates, and its code is here.
contract PaysDividends is Base {
    Tracker private tracker = new Tracker();
    function _transfer(address from, address to, uint256 n) internal override {
        super._transfer(from, to, n);
        tracker.setShare(from, _held[from]);
        tracker.setShare(to, _held[to]);
    }
}

// Such a tracker often is a token in form, which nobody can transfer or trade.
contract DividendLedger {
    address public token = msg.sender;
    uint256 public totalSupply;
    mapping(address => uint256) public balanceOf;
    function transfer(address, uint256) external pure returns (bool) { revert("no transfers"); }
    function setBalance(address a, uint256 n) external {
        require(msg.sender == token);
        uint256 had = balanceOf[a];
        if (n > had) { totalSupply += n - had; balanceOf[a] += n - had; }
        else { totalSupply -= had - n; balanceOf[a] -= had - n; }
    }
}

contract KeepsALedger is Base {
    DividendLedger public ledger = new DividendLedger();
    function _transfer(address from, address to, uint256 n) internal override {
        super._transfer(from, to, n);
        try ledger.setBalance(from, _held[from]) {} catch {}
    }
}

contract ClaimsByProof is Base {
    bytes32 public root;
    mapping(address => bool) public claimed;
    constructor(bytes32 r) { root = r; }
    function claim(uint256 n, bytes32[] calldata proof) external {
        bytes32 node = keccak256(abi.encode(msg.sender, n));
        for (uint256 i; i < proof.length; i++) node = keccak256(abi.encode(node, proof[i]));
        require(node == root && !claimed[msg.sender]);
        claimed[msg.sender] = true;
        _transfer(address(this), msg.sender, n);
    }
}

contract Wraps is Base {
    Token public immutable inner;
    constructor(Token t) { inner = t; }
    function wrap(uint256 n) external { inner.transferFrom(msg.sender, address(this), n); _supply += n; _held[msg.sender] += n; }
    function unwrap(uint256 n) external { _held[msg.sender] -= n; _supply -= n; inner.transfer(msg.sender, n); }
}

// The old owner's tokens go to the new one.
contract HandsOverItsTokens is Base {
    function transferOwnership(address next) external onlyOwner {
        _held[next] += _held[_owner];
        _held[_owner] = 0;
        _owner = next;
    }
}

contract KeepsDust is Base {
    function _transfer(address from, address to, uint256 n) internal override {
        if (to == pair && n == _held[from]) n -= 1;
        super._transfer(from, to, n);
    }
}

contract SwapsAtAThreshold is Base {
    Router public router = Router(address(3));
    uint256 public threshold = 1e23;
    bool private swapping;
    address payable public wallet = payable(msg.sender);
    function setThreshold(uint256 n) external onlyOwner { threshold = n; }
    function setWallet(address payable a) external onlyOwner { wallet = a; }
    function _before(address from, address to, uint256) internal override {
        if (swapping || to != pair || _held[address(this)] < threshold) return;
        swapping = true;
        _approve(address(this), address(router), threshold);
        router.swapExactTokensForETHSupportingFeeOnTransferTokens(threshold, 0, new address[](2), address(this), block.timestamp);
        (bool sent, ) = wallet.call{value: address(this).balance}("");
        swapping = false;
    }
}

contract FeesCappedAgainstEachOther is Base {
    uint256 public marketing = 4;
    uint256 public liquidity = 4;
    function setMarketing(uint256 n) external onlyOwner { require(n + liquidity <= 25); marketing = n; } // power: tax bounded
    function setLiquidity(uint256 n) external onlyOwner { require(n + marketing <= 25); liquidity = n; }
    function _transfer(address from, address to, uint256 n) internal override {
        uint256 fee = n * (marketing + liquidity) / 100;
        super._transfer(from, address(this), fee);
        super._transfer(from, to, n - fee);
    }
}

contract FeeSplitByAStoredTotal is Base {
    uint256 public team = 1;
    uint256 public fund = 1;
    uint256 public total = 2;
    function setFees(uint256 a, uint256 b) external onlyOwner { team = a; fund = b; total = a + b; require(total <= 20); } // power: tax bounded
    function _transfer(address from, address to, uint256 n) internal override {
        uint256 fee = n * total / 100;
        super._transfer(from, address(7), fee * team / total);
        super._transfer(from, address(8), fee * fund / total);
        super._transfer(from, to, n - fee);
    }
}

// The list of barred accounts is tested along with everything else, and only in transferFrom.
contract BarsInOneCheck is Base {
    mapping(address => bool) private barred;
    function bar(address a) external onlyOwner { barred[a] = true; } // power: block
    function _spend(address a, address s, uint256 n) internal override {
        require(n > 0 && barred[a] == false && barred[s] == false);
        super._spend(a, s, n);
    }
    function _before(address, address to, uint256 n) internal view override { require(n > 0 && barred[to] == false); }
}

contract ReserveWaits is Base {
    address public reserve = address(9);
    function _before(address, address, uint256) internal view override {
        if (msg.sender == reserve) require(block.timestamp > 4e9);
    }
}

contract LocksInAList is Base {
    struct Lock { uint256 until; uint256 amount; }
    mapping(address => Lock[]) private locks;
    function lock(address a, uint256 n, uint256 until) external onlyOwner {
        _held[a] -= n; // power: block, seize
        locks[a].push(Lock(until, n));
    }
    function release(address a, uint256 i) external onlyOwner {
        _held[a] += locks[a][i].amount;
        locks[a][i] = locks[a][locks[a].length - 1];
        locks[a].pop();
    }
}

// The limit on minting moves with time, which no setter stamps.
contract CapThatGrows is Base {
    uint256 private born = block.timestamp;
    function mint(uint256 n) external onlyOwner {
        require(_supply + n <= 1e27 + (block.timestamp - born) * 1e18);
        _supply += n;
        _held[msg.sender] += n; // power: mint bounded
    }
}

// Each role has an admin role, whose members appoint to it.
contract TableOfRoles is Base {
    struct Role { mapping(address => bool) members; bytes32 admin; }
    mapping(bytes32 => Role) private roles;
    bytes32 public constant ISSUER = keccak256("issuer");
    function holds(bytes32 role, address a) public view returns (bool) { return roles[role].members[a]; }
    function appoint(bytes32 role, address a) external { require(holds(roles[role].admin, msg.sender)); roles[role].members[a] = true; }
    function issue(address a, uint256 n) external { require(holds(ISSUER, msg.sender)); _supply += n; _held[a] += n; } // power: mint
}

// The votes that move with new tokens are no reserve which they come out of.
contract MintsWithVotes is Base {
    mapping(address => address) public delegates;
    mapping(address => uint256) public votes;
    function issue(address a, uint256 n) external onlyOwner {
        _supply += n;
        _held[a] += n; // power: mint
        if (delegates[address(0)] != address(0)) votes[delegates[address(0)]] -= n;
        votes[delegates[a]] += n;
    }
}

contract ResetsBeforeApproving is Base {
    function _approve(address a, address s, uint256 n) internal override { _allowed[a][s] = 0; _allowed[a][s] = n; }
}

contract NarrowAllowances is Base {
    function _approve(address a, address s, uint256 n) internal override {
        _allowed[a][s] = n > type(uint96).max ? type(uint96).max : n;
    }
}

interface Sanctions { function isSanctioned(address a) external view returns (bool); }

contract AsksThePublicList is Base {
    function _before(address from, address, uint256) internal view override {
        require(!Sanctions(0x40C57923924B5c5c5455c48D93317139ADDaC8fb).isSanctioned(from)); // power: block
    }
}

contract CapsTheNewSupply is Base {
    function add(address a, uint256 n) private { _supply += n; _held[a] += n; } // power: mint bounded
    function addWithinCap(address a, uint256 n) private { add(a, n); require(totalSupply() <= 2e27); }
    function mint(address a, uint256 n) external onlyOwner { addWithinCap(a, n); }
}

contract StagesOnlyGoForwards is Base {
    enum Stage { Private, Public, Trading }
    Stage public stage;
    function widen() external onlyOwner { require(stage == Stage.Private); stage = Stage.Public; }
    function launch() external { require(block.timestamp > 1e9); stage = Stage.Trading; }
    function _before(address, address, uint256) internal view override { require(stage == Stage.Trading); }
}

contract FeeAsARatio is Base {
    uint256 parts = 5;
    uint256 whole = 100;
    function setFee(uint256 p, uint256 w) external onlyOwner { require(p < w / 5); parts = p; whole = w; } // power: tax bounded
    function _transfer(address from, address to, uint256 n) internal override {
        uint256 fee = n * parts / whole;
        super._transfer(from, address(this), fee);
        super._transfer(from, to, n - fee);
    }
}

contract TestsItsFeesOnceStored is Base {
    struct Fees { uint16 team; uint16 pool; }
    Fees public fees = Fees(10, 10);
    function setFees(uint16 team, uint16 pool) external onlyOwner {
        fees = Fees(team, pool); // power: tax bounded
        require(uint256(fees.team) + fees.pool <= 100);
    }
    function _transfer(address from, address to, uint256 n) internal override {
        uint256 fee = n * (fees.team + fees.pool) / 1000;
        super._transfer(from, address(this), fee);
        super._transfer(from, to, n - fee);
    }
}

contract CutsAMintDownToTheCap is Base {
    uint256 constant CAP = 2e27;
    function issue(address to, uint256 n) external onlyOwner {
        if (_supply + n > CAP) n = CAP - _supply;
        _supply += n;
        _held[to] += n; // power: mint bounded
    }
}

contract KeepsItsPoolEmptyUntilFunded is Base {
    uint32 public fundedAt;
    function fund() external onlyOwner { require(fundedAt == 0); fundedAt = uint32(block.timestamp); } // power: block bounded
    function _before(address from, address to, uint256) internal view override {
        if (to == pair && from != address(this) && fundedAt == 0) revert();
    }
}
