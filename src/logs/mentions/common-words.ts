const ENGLISH = `about above after again against all already also always and another any are because been before being
below between both but can cannot could did didn does doesn don done down due during each either else even every few first
following for from further had has have here how however instead into isn its just last later least less like likely may
might more most much must need never new next non none nor not nothing now off old once one only onto other our out over own
per please same see should since some something still such than that the their them then there these they this those three
through too two under unless until upon use using very via want was way were what when where whether which while who whose
why will with within without won would yes yet you your`;

const KEYWORDS = `abstract and array assert async await begin bool boolean break byte case catch char class const continue def
default define defp del dict double elif elsif end endif enum except export extends extern false final finally float func
function global impl implements import include inline instanceof int integer interface lambda let list long map module mut
namespace nil null number object override package print private protected pub public raise require rescue return self static
str string struct super switch this throw throws trait true try type typeof undefined unsigned val var void yield`;

const LOGS = `abort actual add anonymous app application apply arg argument assertion attempt available backtrace bad base bin
block build builds bundle call caller cause change check code col column com command compilation compile compiler complete
config contain context core count create current data debug detail diff difference dir directory elapsed empty entry env equal
err error example exception exec execute execution exist exit expect fail failure fatal file find finish fix found full get
github gitlab give given got help home http https index info information init input install instance internal invalid invoke
issue item java job key lang left length level lib library line load local location log main make match message method
miss missing name net node note npm off open option org origin output pass path problem process program project read reason
receive received recent recipe reference remove report result right root run runner running runtime script sec second set show size
skip skipped source spec src stack stacktrace start state status stderr stdout step stop success suite summary support system target
task test text thread time tmp total trace traceback unable unexpected unknown update usage user usr util valid value variable
version warn warning work write www`;

const FRAMEWORKS = `aftereach beforeeach chai deepequal deeply deepstrictequal describe equality jasmine jest junit minitest mocha
mock parametrize phpunit pytest rspec stricteq strictequal subtest testcase testify unittest vitest`;

/** The assertions of test frameworks, in lower case. */
export const ASSERTION =
  /^(?:assert|refute|must_|wont_|to(?:be(?:$|[a-z]{3})|(?:strict)?equal|have|match|throw|contain))/;

/** Words that any failure and any diff may hold, so that sharing one means nothing. */
export const COMMON_WORDS: ReadonlySet<string> = new Set(`${ENGLISH} ${KEYWORDS} ${LOGS} ${FRAMEWORKS}`.split(/\s+/));
