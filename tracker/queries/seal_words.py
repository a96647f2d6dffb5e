"""The words of the seals. Players keep seals for good, so no word may ever change or move."""

_WORDS = """
abacus abbey accordion acrobat actor admiral agate albatross album alligator almanac almond
amethyst anchor antelope anvil ape apple apricot apron arcade archer armada arrow artichoke artist
aspen atlas atoll attic author autumn avalanche avocado axle baboon badger bagel bagpipe bakery
balcony ballad ballast balloon bamboo banana bandana bandit banjo banner barber barge barley barn
barrel basil basket bassoon bat bazaar beacon beaver belfry belt bench bicycle bilge binnacle birch
biscuit bishop bison blackberry blacksmith blanket blizzard blossom blouse bluebell boatswain
bobcat bollard bonnet boot bottle boulder bowsprit bracelet bracken bramble branch brandy breeze
brick bridge brig broccoli bronze brook broth bubble bucket buckle buffalo bugle builder bulldog
bulwark bundle bungalow bunk bush butcher butler butter buttercup butterfly buzzard cabbage cabin
cable cactus cake calendar camel camera camp canal canary candle candy canoe canvas canyon capstan
captain caramel cargo caribou carpenter carpet carriage carrot cascade cashew castle catfish cattle
cauldron cavern cedar celery cello cement chain chalice chalk channel chapel charcoal chariot chart
cheddar cheese cheetah chef cherry chess chestnut chicken chimney chipmunk chisel chocolate chorus
chowder church chutney cider cinema cinnamon circus citadel city clam clarinet clerk cliff clipper
cloak cloud clove clover clown cobalt cobbler cobra cocoa coconut cod coffee collar college comb
comet compass concert condor convoy cook cookie copper coral corn corset corvette cottage cotton
cougar courtyard cousin cowboy coyote crab cracker cradle cranberry crane crater crayon cream
crescent crew cricket crimson crocodile crocus crossbow crumpet crystal cuckoo cucumber cup curry
curtain cushion custard cutlass cutter cyclone daffodil dagger daisy dancer dandelion dawn deck
delta denim dentist desert diamond diary dinghy dingo doctor dog dolphin domino donkey doubloon
dove dragon dress drill drizzle drummer duchess dumpling dune dungeon dusk eagle earring earth
ebony eclipse elephant elk ember emerald emperor emu engine envelope equator estuary factory falcon
fan farm farmer feather fence fennel fern ferret ferry fiddler field fig finch firefly flag flame
flamingo flannel flask fleece fleet flint flood flute foam forest fork fortress fossil fountain fox
foxglove frigate frog frost fudge furnace galaxy gale galleon gallery galley gangway garage garden
garlic garnet gazebo gazelle gecko gerbil geyser giant gibbon ginger giraffe glacier glade globe
glue goat goblet goblin gold goldfish gong goose gopher gorge granite grape grass gravel gravy
grotto grouse grove guava guitar gulf gunner haddock halibut halyard ham hamlet hammer hammock
hamster harmonica harness harp harpoon hatch hawk hawser hazel headland heather hedge hedgehog helm
helmet hemp herald hermit heron herring hickory hinge hippo honey hood horizon hornet horseshoe
hospital hotel hound hourglass hull hunter hurricane hut hyena iceberg icicle igloo iguana impala
indigo ink inlet iris iron island ivory ivy jackal jacket jade jaguar jar jasmine jellyfish jester
jetty jigsaw jockey journal jug juggler juice jungle juniper kangaroo kayak keel kelp kennel
kestrel ketchup kilt king kitchen kite kitten kiwi knife koala label lace ladder ladle lagoon lamb
lantern larch lark launch laurel lava lavender lawyer leaf leather ledger lemon lemur lens lentil
leopard letter lettuce lever library lifeboat lighthouse lightning lilac lily lime limpet linen
lion lizard lobster locket locust lodge lookout lotus lullaby macaw mackerel magic magician magnet
magnolia magpie mahogany mainsail mallard mammoth manatee mandolin mango mangrove mansion map maple
marble marigold mariner market marlin marmalade maroon marsh mason mast meadow meerkat melody melon
merchant mercury mermaid meteor midnight milk miller mint mirror mizzen molasses mole mongoose monk
monkey monsoon moon mooring morning mosaic mosquito moss moth mountain mouse mud muffin museum
mushroom musket mustard mutton myrtle napkin narwhal navy necklace needle nephew nettle newt nickel
nomad noodle notebook nugget nurse nutmeg oasis oatmeal oboe ocean octopus office olive onion onyx
opal opera orange orbit orca orchard orchid organ osprey ostrich otter oven owl oyster paddle
padlock pagoda painter palace palm pancake panda panther pantry papaya paper paprika parcel
parchment parrot parsley parsnip partridge pasta pastry pasture pavilion peach peacock peanut
pebble pecan pelican pencil pendulum penguin pennant penny pepper petal pewter pheasant piano
piccolo pickle picnic picture pigeon piglet pilgrim pillar pilot pine pineapple pirate pistol
planet plank platinum plaza pliers plumber poet polka poncho pony poodle popcorn porch porcupine
porpoise porridge porter porthole possum potato potter powder prairie prawn pretzel primrose
princess prism prune pudding puddle puffin pulley puma pumpkin puppet puppy purple puzzle pyramid
python quail quarry quartz queen quilt quiver rabbit raccoon radio radish raft railway rainbow
raisin rampart ranger rascal raspberry raven ravine razor redwood reef reindeer rhino rhubarb
rhythm rice riddle ridge rigging ripple river robin rock roof rooster rope ruby rudder ruler rum
saffron sage sailor salad salmon salt sand sandal sandwich sapphire sardine sash satchel satin
saucer sausage scallop scarf scarlet scholar school schooner scissors scorpion scout scribe scroll
seagull seahorse seaweed sentry sesame sextant shadow shamrock shanty shark shawl shed sheep shell
shepherd sherbet sheriff shield shilling shirt shop shovel shrimp silver singer skillet skipper
skunk sky slate sledge sleeve slipper sloop sloth smoke smuggler snail snake snow sofa soldier soup
spade sparrow spear spice spider spinach spindle sponge spoon spring spruce spyglass squall squid
squire squirrel stable stadium stallion star starboard starfish station statue steam steeple stern
stew stingray stocking stone stool stork straw stream street studio sturgeon sugar suitcase sultan
summer summit sunflower sunrise sunset surf surgeon swallow swamp swan sweater swordfish sycamore
syrup tackle tadpole tambourine tankard tapestry tartan tavern teacher teak teapot telescope
tempest temple tent termite terrace terrier thimble thistle thorn throne thunder ticket tiger
tiller timber tin tinker toast toffee token tomato topaz topsail tornado torrent tortoise toucan
tower town tractor trawler treacle treasure trident tripod trombone trophy tropic trousers trout
trowel truffle trumpet trunk tulip tuna tundra tunic tunnel turban turkey turnip turquoise turret
turtle tweed twig twilight typhoon umbrella uncle unicorn valley vanilla vase veil velvet vessel
viking villa village vinegar violet violin viper volcano voyage vulture waffle wagon waiter wall
wallet walnut walrus waltz wardrobe wasp waterfall wax weasel wharf wheat wheel whirlpool whistle
willow windmill window winter wolf wombat woodpecker wool workshop wren wrench yacht yak yellow
zebra zenith zinc zipper
"""
WORDS = tuple(_WORDS.split())
