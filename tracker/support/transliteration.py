"""Plain spellings of Latin letters that have no decomposition, and of typographers' punctuation.

Names are stored under keys made with this table, so it is frozen: a new spelling could give two
names in an old campaign one key. The pound sign is left out for that reason, since campaigns
exist that read it as `l` and others as `gbp`.
"""
# ruff: noqa: RUF001

# Each group is some characters, an equals sign, and the spelling that they share.
_GROUPS = """
ȺɅɐɑɒʌ=a Ææ=ae ƀƁƂƃɃɓʙ=b ¢ƇƈǀȻȼɕ=c ÐðĐđƉƊƋƌȡɖɗ=d ȸ=db °=deg ƻʣʥ=dz ʤ=dzh
ƎƏƐǝɆɇɘəɛɜ=e ɚɝ=er Ƒƒɸ=f ʩ=fng ƓƔǤǥɠɡɢɣʛ=g Ƣƣ=gh Ħħɦɧʜ=h ƕǶ=hw ıƖƗɨɩɪɿʅ=i ȷɈɉɟʄʝ=j
Ƙƙʞ=k ŁłƚƛȴȽɫɬɭʟ=l ʪ=ls ʫ=lz ɮ=lzh ɱ=m ƝƞȠȵɲɳɴ=n Ŋŋ=ng ØøƆƟɔɞɵ=o Œœɶʚ=oe Ȣȣ=ou ¶Ƥƥ=p
ʘ=pc ĸǃɊɋʗʠ=q ǂ=qc ȹ=qp ƦɌɍɹɺɻɼɽɾʀʁ˞=r §ȿʂ=s Ʃƪʃʆ=sh ß=ss ŦŧƫƬƭƮȶȾʇʈ=t ʨ=tc Þþ=th
ƾʦ=ts ʧ=tsh ƱɄɤɷʉʊ=u Ʋʋ˅˯=v ƜƿǷɯɰʍ=w ʬ=ww ǁʖ˟=x ¥ƳƴȜȝɎɏɥʎʏʮʯ=y ƍƵƶȤȥɀʐʑ=z Ʒƺʒʓ=zh
¡¬=! “”„‟=" ¤=$ Ɂɂʔʡʹʼʾˀˈˊˏ˒˹˺‘’‚‛=' ʺˮ˶='' ©=(c) ®=(r) ×=* ˔˕˖=+ ±=+- ˌ˻˼=,
·ˉˑ˗‐‒–—―=- ˳=. ÷=/ ˩=1 Ƨƨ˨=2 ˧˪=3 ˦=4 Ƽƽ˥=5 Ƅƅ=6 ˫=7 ː˸=: ˂˱˿=< «=<< ˭== ˃˲=> »=>>
¿=? ʭ=]] ˄ˆˇ˰=^ ˍˬ˽˾=_ Ƹƹʕʢʻʽʿˁˋˎ˓˴=` ˵=`` ¦=| ‖=|| ˷=~
\u00ad=
"""

PLAIN_LATIN = {
    ord(character): spelling
    for characters, _, spelling in (group.partition("=") for group in _GROUPS.split())
    for character in characters
}
