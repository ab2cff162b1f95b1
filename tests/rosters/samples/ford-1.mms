# A crossing at dawn
MMSVersion=1
Name=The ford
Description=Two patrols meet, and neither expected it.
Factions=Rémy's_Guards,Militia,Raiders
Team_Rémy's_Guards=1
Team_Militia=1
Team_Raiders=2

Unit_Raiders_1=Jenner JR7-D,Ito,3,4,0,NE,04,12
Unit_Rémy's_Guards_1=Hunchback HBK-4G,Åsa Lind,2,3
Unit_Rémy's_Guards_1_Damage=4
Unit_Rémy's_Guards_1_Commander=true
# Unit_Rémy's_Guards_2=Atlas AS7-D,Bo,4,5
Unit_Militia_1=Vedette Medium Tank (Standard),Okafor,5,6,S,02,02
